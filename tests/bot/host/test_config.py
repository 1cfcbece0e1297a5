import tomllib
from pathlib import Path

import pytest

from bot.host import cli, config
from rules.errors import Refusal

EXAMPLE = Path(__file__).parents[3] / "config.example.toml"


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for key in config.Config.model_fields:
        monkeypatch.delenv(f"MUSTER_{key.upper()}", raising=False)


def load(data):
    Path("config.toml").write_bytes(data)
    return config.load(None)


def test_the_example_holds_every_key_at_its_default():
    text = EXAMPLE.read_text()
    assert load(text.encode()) == config.Config()
    assert (
        tomllib.loads(text.replace("# shards", "shards")).keys()
        == config.Config.model_fields.keys()
    )


def test_the_environment_overrides_the_file(monkeypatch):
    monkeypatch.setenv("MUSTER_TOKEN", "from.the.environment")
    loaded = load(b'\xef\xbb\xbftoken = "from.the.file"\r\nlog_level = "debug"\r\n')
    assert (loaded.token.get_secret_value(), loaded.log_level) == ("from.the.environment", "DEBUG")


def test_the_database_is_beside_the_config(tmp_path):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/muster.toml").write_text('database = "play.db"')
    assert config.load(tmp_path / "etc/muster.toml").database == tmp_path / "etc/play.db"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'tokn = "x"', "unknown key, 'tokn'. Did you mean token"),
        (b"token = abc.def.ghi", "not valid TOML.*line 1"),
        ("token = “abc”".encode(), "straight quotes"),
        (b'database = "C:\\Users\\me.db"', "Windows path in single quotes"),
        ('token = "x"'.encode("utf-16"), "not in UTF-8"),
        ('database = "données.db"'.encode("cp1252"), "not in UTF-8"),
        ('token =\u00a0"x"'.encode(), "no-break space.*line 1"),
        (b"shards = 0", "Correct shards"),
        (b"token = 5", "Correct token"),
    ],
)
def test_a_bad_config_says_what_to_fix(data, message):
    with pytest.raises(Refusal, match=message):
        load(data)


def test_a_config_that_was_asked_for_must_exist(capsys):
    assert cli.main(["check", "--config", "nowhere.toml"]) == 1
    assert "cannot read nowhere.toml" in capsys.readouterr().err


def test_the_demo_says_how_to_get_its_extra(monkeypatch, capsys):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    assert cli.main(["demo"]) == 1
    assert '".[demo]"' in capsys.readouterr().err


@pytest.mark.parametrize(
    "saved",
    [
        'database = "données.db"\r\nshards = 2\r\n'.encode("utf-8-sig"),
        "\n  database\t=  'données.db'  # here\n\nshards = 2".encode(),
        'shards = "2"\ndatabase = "données.db"\n'.encode(),
    ],
)
def test_a_config_saved_in_any_way_gives_the_same_settings(saved):
    assert load(saved) == config.Config(database=Path("données.db"), shards=2)
