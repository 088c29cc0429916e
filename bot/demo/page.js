
// The demo's additions to simcord's script. They are served as the end of its main module, and share its names.
{
  document.title = "Space Between demo";
  document.querySelector(".preview-brand strong").textContent = "Space Between";
  document.querySelector(".viewer-control").firstChild.textContent = "Playing as";
  document.querySelector("#viewer-picker").setAttribute("aria-label", "Playing as");

  // The status line narrates every step. A player needs it only when something went wrong.
  const status = document.querySelector("#action-status");
  new MutationObserver(() => {
    status.classList.toggle("trouble", /not completed|uncertain|interrupted|ended|unavailable/.test(status.textContent));
  }).observe(status, { childList: true, characterData: true, subtree: true });

  // simcord often leaves an answer below the fold. Go to each new message, or to its top if it is very tall.
  const [timeline, list] = ["#channel-timeline", "#channel-message-list"].map((id) => document.querySelector(id));
  let newest = 0n;
  const follow = () => {
    if (!window.simcordPreview.ready) return requestAnimationFrame(follow);
    const last = list.lastElementChild;
    if (last?.offsetHeight > timeline.clientHeight) last.scrollIntoView();
    else timeline.scrollTop = timeline.scrollHeight;
  };
  new MutationObserver(() => {
    const id = BigInt(list.lastElementChild?.dataset.messageId || 0);
    if (id > newest) follow();
    if (id) newest = id;
  }).observe(list, { childList: true });

  // simcord keeps a menu's pick when the card is redrawn, and will not send the same pick twice. Forget it once the
  // bot has answered.
  const observe = selections.observe;
  let answered = null;
  selections.observe = (snapshot, ...rest) => {
    const action = snapshot.lastAction;
    if (action?.target && action.acknowledgement !== "not_applicable" && action.requestId !== answered) {
      answered = action.requestId;
      selections.reset();
      queueMicrotask(localRender);
    }
    observe(snapshot, ...rest);
  };

  // Discord suggests values as soon as a box has the focus; simcord waits for a key. Each redraw focuses the box
  // again, so ask only once for each.
  let asked = "";
  document.addEventListener("focusin", ({ target }) => {
    const box = target.dataset.controlKey || "";
    if (target.id === "channel-composer-input") asked = "";
    if (!target.matches(".command-option-input") || box === asked) return;
    asked = box;
    if (target.matches("[role=combobox]") && !target.value) target.dispatchEvent(new Event("input"));
  });
}
