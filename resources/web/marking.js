"use strict";
// A typed number is read as in scenes/typed_number.py, and marked as in scenes/marking.py.

function decimals(text) {
  const spellings = [text.replaceAll(",", ".")];
  if (/^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)) spellings.push(text.replaceAll(",", ""));
  if (/^[+-]?[1-9]\d{0,2}(\.\d{3})+,\d*$/.test(text)) {
    spellings.push(text.replaceAll(".", "").replace(",", "."));
  }
  return spellings.filter((each) => /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?$/.test(each)).map(Number);
}

function readings(typed) {
  let text = typed.replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+/g, "^$&").replace(/[¼-¾⅐-⅞]/g, " $&");
  text = text.normalize("NFKC").toLowerCase().trim();
  if (/\d +(?!\d{3}(?!\d))\d/.test(text)) return [];
  text = text.replace(/[−–—‐]/g, "-").replaceAll("。", ".").replace(/[×·]/g, "*");
  text = text.replaceAll("⁄", "/").replace(/[ '’_]/g, "");
  text = text.replace(/[*x]10\^/g, "e").replace(/^([+-]?)10\^/, (_, sign) => sign + "1e");
  const scale = text.endsWith("%") ? 100 : 1;
  const [top, ...bottom] = text.replace(/%$/, "").split("/");
  const divisors = bottom.length ? decimals(bottom.join("/")) : [1];
  const values = decimals(top).flatMap((each) => divisors.map((divisor) => each / divisor / scale));
  return values.filter(Number.isFinite);
}

// "right", or the name of the reply.
function markNumber(typed, right, allowed) {
  const values = readings(typed);
  const near = (factor) => values.some((value) => Math.abs(value * factor - right) <= allowed);
  if (!values.length) return "unread";
  if (near(1)) return "right";
  if (near(-1)) return "sign";
  return near(0.01) && !typed.includes("%") && Math.abs(right) <= 1 ? "percent" : "wrong";
}
