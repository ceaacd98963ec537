// Boxes are [left, top, right, bottom], as shares of the picture. The server owns the outlines; only gestures go back.
const LEAST_DRAG = 8;

function place(element, [left, top, right, bottom]) {
  const sides = { left, top, width: right - left, height: bottom - top };
  for (const [side, share] of Object.entries(sides)) element.style[side] = `${100 * share}%`;
}

function child(parent, tag, className, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

export default function ({ parentElement, data, setTriggerValue }) {
  const find = (selector) => parentElement.querySelector(selector);
  const [dialog, page, picture, outlines, dragged, zoom] = ["dialog", ".page", "img", ".outlines", ".dragged", ".zoom"].map(find);
  const [rows, columns] = data.size;

  picture.onload = () => picture.style.setProperty("--aspect", picture.naturalWidth / picture.naturalHeight);
  if (picture.getAttribute("src") !== data.picture) picture.src = data.picture;

  // Outlines are reused, so that one which has the keyboard's focus keeps it.
  while (outlines.children.length > data.outlines.length) outlines.lastChild.remove();
  data.outlines.forEach(({ box, kept, word, path }, number) => {
    let outline = outlines.children[number];
    if (!outline) {
      outline = child(outlines, "button", "outline");
      child(outline, "span", "number");
      for (const corner of path ? [] : ["start", "end"]) child(outline, "span", `handle ${corner}`);
    }
    outline.hidden = !box.length;
    const area = (box[2] - box[0]) * (box[3] - box[1]);
    Object.assign(outline, { ariaLabel: `Keep ${word || data.noun} ${number + 1}`, ariaPressed: kept });
    outline.className = `outline ${path ? "traced" : "boxed"} ${word ? "aside" : ""}`;
    // The smaller of two that overlap is on top, where it can be clicked.
    outline.style.zIndex = Math.round(1000 * (1 - Math.sqrt(area)));
    outline.firstChild.textContent = word || number + 1;
    // A pointer's click is handled below. One without a pointer comes from the keyboard.
    outline.onclick = (event) => event.detail === 0 && choose(number);
    place(outline, box);
  });

  find(".edges").setAttribute("viewBox", `-0.5 -0.5 ${columns} ${rows}`);
  for (const [selector, isKept] of [[".kept", true], [".dropped", false]]) {
    find(selector).setAttribute("d", data.outlines.map(({ kept, path }) => (kept === isKept ? path : "")).join(""));
  }

  find(".stroke").style = data.brush ? `stroke-width: ${data.brush}; vector-effect: none` : "";

  function choose(number) {
    setTriggerValue("gesture", { place: number, drag: null });
  }

  function locate({ clientX, clientY }) {
    const { left, top, width, height } = picture.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.min(Math.max(share, 0), 1));
  }

  page.onpointerdown = (down) => {
    if (down.button !== 0 || !down.isPrimary) return;
    page.setPointerCapture(down.pointerId);
    const number = [...outlines.children].indexOf(down.target.closest(".outline"));
    const isResizing = down.target.matches(".handle");
    const old = data.outlines[number]?.box;
    const fixed = !isResizing ? locate(down) : down.target.matches(".end") ? old.slice(0, 2) : old.slice(2);
    const isDrag = (event) => Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > LEAST_DRAG;
    const trail = [fixed];
    const boxTo = (event) => [Math.min, Math.max].flatMap((pick) => locate(event).map((v, axis) => pick(v, fixed[axis])));

    page.onpointermove = (event) => {
      if (event.pointerId !== down.pointerId) return;
      trail[data.brush ? trail.length : 1] = locate(event);
      const isALine = data.dragsALine || data.brush;
      find(".stroke").setAttribute("d", isALine ? `M${trail.map(([x, y]) => `${x * columns} ${y * rows}`).join("L")}` : "");
      dragged.hidden = isALine || !isDrag(event);
      place(dragged, boxTo(event));
    };
    page.onpointerup = page.onpointercancel = (event) => {
      if (event.pointerId !== down.pointerId) return;
      page.onpointermove = page.onpointerup = page.onpointercancel = null;
      dragged.hidden = true;
      find(".stroke").setAttribute("d", "");
      if (event.type === "pointercancel") return;
      if (data.brush) setTriggerValue("gesture", { place: null, drag: [...trail, locate(event)].flat() });
      else if (isDrag(event)) setTriggerValue("gesture", { place: isResizing ? number : null, drag: [...fixed, ...locate(event)] });
      else if (number >= 0) choose(number);
    };
  };

  function enlarge(isLarge) {
    dialog.close();
    if (isLarge) dialog.showModal();
    else dialog.open = true;
    zoom.textContent = isLarge ? "Done" : "Enlarge";
  }

  zoom.onclick = () => enlarge(!dialog.matches(":modal"));
  dialog.oncancel = (event) => {
    event.preventDefault();
    enlarge(false);
  };
}
