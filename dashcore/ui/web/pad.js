// The strokes live here while the pad is on the page: a rerun must never take away one that is being drawn.
const mounted = new WeakSet();

export default function ({ parentElement, data, setStateValue }) {
  const svg = parentElement.querySelector("svg");
  if (mounted.has(svg)) return;
  mounted.add(svg);

  const layer = svg.querySelector("g");
  const undo = parentElement.querySelector(".undo");
  const clear = parentElement.querySelector(".clear");
  let strokes = data.strokes;
  let cleared = [];
  let active = null;

  svg.classList.toggle("wide", data.isWide);
  if (data.isWide) svg.setAttribute("viewBox", "0 0 1500 400");

  function addLine() {
    return layer.appendChild(document.createElementNS(svg.namespaceURI, "polyline"));
  }

  function extend(line, [x, y]) {
    // The first point goes in twice, so that a tap shows as a dot.
    do line.points.appendItem(Object.assign(svg.createSVGPoint(), { x, y }));
    while (line.points.length < 2);
  }

  function redraw() {
    layer.replaceChildren();
    for (const stroke of strokes) {
      const line = addLine();
      for (const point of stroke.points) extend(line, point);
    }
    undo.disabled = !strokes.length && !cleared.length;
    clear.disabled = !strokes.length;
  }

  function publish(next, removed = []) {
    [strokes, cleared] = [next, removed];
    redraw();
    setStateValue("strokes", strokes);
  }

  function locate(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(active.fromScreen);
    return [Math.round(x * 100) / 100, Math.round(y * 100) / 100];
  }

  function record(event, pressure = event.pressure, tiltX = event.tiltX, tiltY = event.tiltY) {
    const point = [...locate(event), performance.timeOrigin + event.timeStamp, pressure, tiltX, tiltY];
    active.points.push(point);
    extend(active.line, point);
  }

  function begin(event) {
    // A palm may land first; the pen then takes over from it.
    const penAfterPalm = active?.pointer === "touch" && event.pointerType === "pen";
    if (event.button !== 0 || (active && !penAfterPalm)) return;
    active?.line.remove();
    event.preventDefault();
    svg.setPointerCapture(event.pointerId);
    // If the page shifts under the pen, the stroke must not jump with it.
    const fromScreen = svg.getScreenCTM().inverse();
    active = { id: event.pointerId, pointer: event.pointerType, points: [], line: addLine(), fromScreen };
    record(event);
  }

  function finish(event) {
    if (event.pointerId !== active?.id) return;
    const [x, y, , ...pen] = active.points.at(-1);
    const [endX, endY] = locate(event);
    // A lifted pen reports no pressure, and a cancelled one no position.
    if (event.type !== "pointercancel" && (endX !== x || endY !== y)) record(event, ...pen);
    const { pointer, points } = active;
    active = null;
    // A touch is cancelled when the device finds that it was a palm.
    if (event.type === "pointercancel" && pointer === "touch") redraw();
    else publish([...strokes, { pointer, points }]);
  }

  svg.onpointerdown = begin;
  svg.onpointerup = svg.onpointercancel = finish;
  svg.onpointermove = (event) => {
    // While another button is held, such as the one on a pen's side, landing and lifting are reported as moves.
    const isDown = event.buttons & 1;
    if (event.pointerId !== active?.id) {
      if (isDown && event.buttons > 1) begin(event);
    } else if (event.button === 0 && !isDown) {
      finish(event);
    } else {
      // Browsers merge fast moves into one event a frame.
      const merged = event.getCoalescedEvents?.() ?? [];
      for (const move of merged.length ? merged : [event]) record(move);
    }
  };

  undo.onclick = () => publish(strokes.length ? strokes.slice(0, -1) : cleared);
  clear.onclick = () => publish([], strokes);
  redraw();
}
