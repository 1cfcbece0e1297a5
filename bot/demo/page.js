// Added to simcord's script.

// Bring a message into view, turning back through the channel if it is no longer on the page.
async function goToMessage(id) {
  const older = document.getElementById("history-older");
  const find = () => document.querySelector(`.channel-message[data-message-id="${id}"]`);
  const oldest = () => BigInt(document.querySelector(".channel-message").dataset.messageId);
  while (!find() && !older.hidden && oldest() > BigInt(id)) {
    if (!simcordPreview.pendingAction) older.click();
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  find()?.scrollIntoView({ block: "start" });
}

// A link to a card would lead to Discord, which knows nothing of this table.
{
  const timeline = document.getElementById("channel-timeline");
  const keepHere = () => {
    for (const link of timeline.querySelectorAll('a[href^="https://discord.com/channels/"]')) {
      const id = link.pathname.split("/").at(-1);
      link.href = location.href;
      link.removeAttribute("target");
      link.onclick = (click) => {
        click.preventDefault();
        goToMessage(id);
      };
    }
  };
  new MutationObserver(keepHere).observe(timeline, { childList: true, subtree: true });
}

// One tip at a time, above the channel. A tap on its command types it.
{
  const { tips, panel } = TABLE;
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const box = document.getElementById("channel-composer-input");
  const words = element("span");
  const command = element("button", { type: "button" });
  const back = element("button", { type: "button", textContent: "‹", ariaLabel: "Previous tip" });
  const next = element("button", { type: "button", textContent: "›", ariaLabel: "Next tip" });
  const pin = element("button", { type: "button", textContent: "📌", ariaLabel: "Go to the panel" });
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
  pin.onclick = () => goToMessage(panel);
  command.onclick = () => {
    box.value = command.textContent;
    box.dispatchEvent(new Event("input"));
  };

  const tip = element("p");
  const bar = element("aside", { id: "tips", ariaLabel: "Tips" });
  tip.append(words, command);
  bar.append(back, tip, next, pin);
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
