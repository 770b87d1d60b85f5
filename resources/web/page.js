// Moving through the lesson. All of its words are in the page already, and only show or hide.

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const say = JSON.parse(one("#words").textContent);
const packed = JSON.parse(one("#pictures").textContent);
const addresses = new Map();
const steps = all(".step").map((element) => ({
  element,
  number: element.dataset.number,
  stops: all(".stop", element),
  question: one(".question", element),
  asksAt: Number(one(".question", element)?.dataset.stop ?? Infinity),
  // How this try ended: "", "right" or "shown".
  result: "",
  everRight: false,
}));
let step = steps[0];
let stop = 0;
let playing = null;

async function unpack(number) {
  const text = atob(packed[number]);
  if (text.startsWith("RIFF")) return "data:image/webp;base64," + packed[number];
  const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const svg = await new Response(stream).text();
  return "data:image/svg+xml," + encodeURIComponent(svg);
}

async function showPicture(image, number) {
  image.dataset.wanted = number;
  if (!addresses.has(number)) addresses.set(number, unpack(number));
  try {
    const address = await addresses.get(number);
    if (image.dataset.wanted === String(number)) image.src = address;
  } catch {
    image.alt = say.old_browser;
  }
}

// Show the stop with this slider's position, and the others at home. With none, all are at home.
function slide(moved) {
  const shown = step.stops[stop];
  const image = one("img", shown);
  if (!image) return;
  image.dataset.alternative ??= image.alt;
  let picture = Number(image.dataset.picture);
  let away = null;
  for (const slider of all(".slider", shown)) {
    const input = one("input", slider);
    if (slider !== moved) input.value = input.defaultValue;
    const [label, number, caption] = JSON.parse(slider.dataset.positions)[input.value];
    one("output", slider).textContent = label;
    input.setAttribute("aria-valuetext", label);
    if (input.value !== input.defaultValue) [picture, away] = [number, caption || label];
  }
  one(".words", shown).hidden = away !== null;
  tell(one(".moved", shown), away);
  image.alt = away ?? image.dataset.alternative;
  showPicture(image, picture);
}

function pause() {
  if (!playing) return;
  clearInterval(playing.timer);
  playing.button.textContent = say.play;
  playing = null;
}

function play(slider) {
  if (playing) return pause();
  const input = one("input", slider);
  const advance = () => {
    input.value = input.value === input.max ? 0 : Number(input.value) + 1;
    slide(slider);
    if (input.value === input.max) pause();
  };
  playing = { button: one(".play", slider), timer: setInterval(advance, 600) };
  playing.button.textContent = say.pause;
  advance();
}

function tell(element, text) {
  element.textContent = text ?? "";
  element.hidden = !text;
}

function go(to, at) {
  const arrived = to !== step;
  pause();
  addresses.clear();
  all("img", step.element).forEach((image) => arrived && image.removeAttribute("src"));
  step = to;
  stop = Math.min(at, step.stops.length - 1, step.result ? Infinity : step.asksAt);
  for (const each of steps) each.element.hidden = each !== step;
  step.stops.forEach((each, index) => (each.hidden = index !== stop));
  all("nav a").forEach((link, index) => link.setAttribute("aria-current", steps[index] === step));
  slide(null);
  showQuestion();
  const ended = step === steps.at(-1) && stop === step.stops.length - 1;
  one("#back").disabled = step === steps[0] && stop === 0;
  one("#next").disabled = ended;
  const dots = step.stops.map((_, index) => (index <= stop ? "●" : "○")).join("");
  const within = dots.length > 8 ? `(${stop + 1}/${dots.length})` : dots.length > 1 ? dots : "";
  one("#place").textContent = `${step.number} / ${steps.at(-1).number} ${within}`;
  const marked = steps.filter((each) => each.question && each.question.dataset.kind !== "goal");
  const right = marked.filter((each) => each.everRight).length;
  const score = say.score.replace("{right}", right).replace("{all}", marked.length);
  tell(one("#score"), ended && marked.length ? score : "");
  if (arrived) {
    one("h2", step.element).focus();
    scrollTo(0, 0);
  }
  history.replaceState(null, "", `#${step.number}` + (stop ? `.${stop}` : ""));
}

function showQuestion() {
  const { question, element } = step;
  if (!question) return;
  const asked = stop >= step.asksAt;
  question.hidden = !asked;
  element.classList.toggle("asked", asked);
  // A section's goal may name the very thing that is asked.
  all(".goal", element).forEach((goal) => (goal.hidden = asked));
  one(".asking", question).hidden = stop > step.asksAt;
  one(".telling", question).hidden = stop <= step.asksAt;
  one(".verdict", question).hidden = step.result !== "right";
  one(".next-hint", question).hidden = !one(".hint[hidden]", question);
}

// Answer with these words, or with the reason why this choice is wrong.
function reply(text, choice = -1) {
  const { question } = step;
  tell(one(".reply", question), text);
  all(".reason", question).forEach((reason, index) => (reason.hidden = index !== choice));
  all(".choice", question).forEach((each, index) => each.classList.toggle("wrong", index === choice));
  one("[aria-live]", question).scrollIntoView({ block: "nearest" });
}

function finish(result) {
  step.result = result;
  step.everRight ||= result === "right";
  reply("");
  go(step, step.asksAt + 1);
  one(".telling", step.question).focus();
}

function checkNumber(event) {
  event.preventDefault();
  const { right, allowed } = step.question.dataset;
  const verdict = markNumber(one("input", step.question).value, Number(right), Number(allowed));
  if (verdict === "right") finish("right");
  else reply(["sign", "percent"].includes(verdict) ? `${say.wrong} ${say[verdict]}` : say[verdict]);
}

function choose(button) {
  const index = all(".choice", step.question).indexOf(button);
  if (index === Number(step.question.dataset.right)) finish("right");
  else reply("", index);
}

function tryAgain() {
  step.result = "";
  all(".hint", step.question).forEach((hint) => (hint.hidden = true));
  one("form", step.question)?.reset();
  go(step, step.asksAt);
}

function next() {
  if (stop === step.asksAt && !step.result) reply(say.held);
  else if (stop < step.stops.length - 1) go(step, stop + 1);
  else if (step !== steps.at(-1)) go(steps[steps.indexOf(step) + 1], 0);
}

function back() {
  if (stop) go(step, stop - 1);
  else if (step !== steps[0]) go(steps[steps.indexOf(step) - 1], Infinity);
}

function followAddress() {
  const [, number, at] = /^#(\d+)(?:\.(\d+))?$/.exec(location.hash) ?? [];
  go(steps.find((each) => each.number === number) ?? step, Number(at ?? 0));
}

function enlarge(image, event) {
  const share = event.offsetX / image.width;
  document.body.classList.toggle("enlarged");
  const frame = image.parentElement;
  frame.scrollLeft = share * image.width - frame.clientWidth / 2;
}

function on(selector, type, act) {
  for (const element of all(selector)) element.addEventListener(type, (event) => act(element, event));
}

on("#next", "click", next);
on("#back", "click", back);
on("nav a", "click", () => (one("#contents").open = false));
on(".picture img", "click", enlarge);
on(".play", "click", (button) => play(button.parentElement));
on(".slider", "input", (slider) => {
  pause();
  slide(slider);
});
on(".choice", "click", choose);
on("form", "submit", (_, event) => checkNumber(event));
on(".give-up", "click", () => finish("shown"));
on(".again", "click", tryAgain);
on(".next-hint", "click", () => {
  one(".hint[hidden]", step.question).hidden = false;
  showQuestion();
});
addEventListener("keydown", (event) => {
  if (event.target.matches("input") || event.altKey || event.ctrlKey || event.metaKey) return;
  ({ ArrowRight: next, ArrowLeft: back })[event.key]?.();
});
addEventListener("hashchange", followAddress);
followAddress();
