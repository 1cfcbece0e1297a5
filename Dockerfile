FROM python:3.12-slim

COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY rules /src/rules
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system muster \
    && install -d -o muster /data

USER muster
WORKDIR /data
VOLUME /data
ENTRYPOINT ["muster"]
CMD ["run"]
