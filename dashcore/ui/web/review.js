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
  const [dialog, page, picture, outlines, dragged, zoom] = ["dialog", ".page", "img", ".outlines", ".dragged", ".zoom"].map(
    (selector) => parentElement.querySelector(selector),
  );

  picture.onload = () => picture.style.setProperty("--aspect", picture.naturalWidth / picture.naturalHeight);
  if (picture.getAttribute("src") !== data.picture) picture.src = data.picture;

  // Outlines are reused, so that one which has the keyboard's focus keeps it.
  while (outlines.children.length > data.outlines.length) outlines.lastChild.remove();
  data.outlines.forEach(({ box, kept }, number) => {
    let outline = outlines.children[number];
    if (!outline) {
      outline = child(outlines, "button", "outline");
      child(outline, "span", "number", number + 1);
      for (const corner of ["start", "end"]) child(outline, "span", `handle ${corner}`);
    }
    Object.assign(outline, { ariaLabel: `Keep ${data.noun} ${number + 1}`, ariaPressed: kept });
    // A pointer's click is handled below. One without a pointer comes from the keyboard.
    outline.onclick = (event) => event.detail === 0 && toggle(number);
    place(outline, box);
  });

  function toggle(number) {
    outlines.children[number].ariaPressed = outlines.children[number].ariaPressed !== "true";
    setTriggerValue("gesture", { place: number, box: null });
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
    const boxTo = (event) => [Math.min, Math.max].flatMap((pick) => locate(event).map((v, axis) => pick(v, fixed[axis])));

    page.onpointermove = (event) => {
      if (event.pointerId !== down.pointerId) return;
      dragged.hidden = !isDrag(event);
      place(dragged, boxTo(event));
    };
    page.onpointerup = page.onpointercancel = (event) => {
      if (event.pointerId !== down.pointerId) return;
      page.onpointermove = page.onpointerup = page.onpointercancel = null;
      dragged.hidden = true;
      if (event.type === "pointercancel") return;
      if (isDrag(event)) setTriggerValue("gesture", { place: isResizing ? number : null, box: boxTo(event) });
      else if (number >= 0) toggle(number);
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
