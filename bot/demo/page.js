// Added to simcord's script: one tip at a time, above the channel. A tap on its command types it.
{
  const tips = TIPS;
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const box = document.getElementById("channel-composer-input");
  const words = element("span");
  const command = element("button", { type: "button" });
  const back = element("button", { type: "button", textContent: "‹", ariaLabel: "Previous tip" });
  const next = element("button", { type: "button", textContent: "›", ariaLabel: "Next tip" });
  let place = 0;

  const turn = (step) => {
    place += step;
    words.textContent = `${place + 1}/${tips.length} · ${tips[place][0]}`;
    command.textContent = tips[place][1];
    back.disabled = place === 0;
    next.disabled = place === tips.length - 1;
  };
  back.onclick = () => turn(-1);
  next.onclick = () => turn(1);
  command.onclick = () => {
    box.value = command.textContent;
    box.dispatchEvent(new Event("input"));
  };

  const tip = element("p");
  const bar = element("aside", { id: "tips", ariaLabel: "Tips" });
  tip.append(words, command);
  bar.append(back, tip, next);
  document.querySelector(".channel-header").after(bar);
  turn(0);
}

// A new message is brought into view, since on a phone it would land below the screen.
{
  const timeline = document.getElementById("channel-timeline");
  let newest = 0;
  new MutationObserver(() => {
    const last = [...timeline.querySelectorAll(".channel-message")].at(-1);
    if (last && BigInt(last.dataset.messageId) > newest) {
      newest = BigInt(last.dataset.messageId);
      requestAnimationFrame(() => last.scrollIntoView({ block: "nearest" }));
    }
  }).observe(timeline, { childList: true, subtree: true });
}
