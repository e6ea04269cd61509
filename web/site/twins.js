// How a widget is put in the terms of HTML and ARIA.

/**
 * As `editor/src/platform/browser/mirror.rs` writes it.
 * @typedef {object} Widget
 * @property {string} id
 * @property {string} role As AccessKit calls it.
 * @property {string | null} name
 * @property {string | null} value
 * @property {string | null} description
 * @property {string | null} placeholder
 * @property {(number | null)[]} numbers The value, the least and the most.
 * @property {number[] | null} place Left, top, width and height.
 * @property {boolean | null} isOn
 * @property {boolean | null} isExpanded
 * @property {boolean} isDisabled
 * @property {boolean} isLive
 * @property {boolean} takesClicks
 * @property {boolean} takesFocus
 * @property {Widget[]} children
 */

/**
 * egui's menus hold plain buttons and move by Tab, so to ARIA they are groups, as is any role that is not listed.
 * @type {Record<string, string>}
 */
const ROLES = {
  Button: "button",
  Canvas: "img",
  CheckBox: "checkbox",
  ColorWell: "button",
  ComboBox: "combobox",
  Dialog: "dialog",
  DisclosureTriangle: "button",
  Heading: "heading",
  Image: "img",
  Link: "link",
  ProgressIndicator: "progressbar",
  RadioButton: "radio",
  SpinButton: "spinbutton",
  Tooltip: "tooltip",
};

/** @type {Record<string, string>} */
const TAGS = { MultilineTextInput: "textarea", Slider: "input", SpinButton: "input", TextInput: "input" };

/** @param {Widget} widget */
export function tagOf(widget) {
  return TAGS[widget.role] ?? "div";
}

/**
 * @param {unknown} twin
 * @returns {twin is HTMLInputElement | HTMLTextAreaElement}
 */
export function isField(twin) {
  return twin instanceof HTMLInputElement || twin instanceof HTMLTextAreaElement;
}

/**
 * @param {HTMLElement} twin
 * @param {Widget} widget
 * @param {boolean} isUpToDate False while something that was typed into the twin has not reached the widget.
 */
export function describe(twin, widget, isUpToDate) {
  const isText = widget.role === "Label";
  const role = roleOf(widget, twin);
  const isCheckable = role === "checkbox" || role === "radio";
  const [now, least, most] = role === "progressbar" || role === "spinbutton" ? widget.numbers : [];
  const heading = role === "dialog" ? widget.children[0]?.value : null;
  const attributes = {
    role,
    tabindex: widget.takesFocus ? -1 : null,
    placeholder: widget.placeholder,
    "aria-label": isText ? null : (widget.name ?? heading),
    "aria-description": widget.description,
    "aria-disabled": widget.isDisabled || null,
    "aria-checked": isCheckable ? widget.isOn : null,
    "aria-pressed": role === "button" ? widget.isOn : null,
    "aria-expanded": widget.isExpanded,
    "aria-valuenow": now,
    "aria-valuemin": least,
    "aria-valuemax": most,
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) twin.removeAttribute(name);
    else twin.setAttribute(name, String(value));
  }
  const [left, top, width, height] = (widget.place ?? [0, 0, 1, 1]).map((pixels) => `${pixels}px`);
  Object.assign(twin.style, { left, top, width, height });
  if (!isField(twin)) setText(twin, widget.value ?? "");
  else if (isUpToDate) fill(twin, widget);
}

/**
 * @param {Widget} widget
 * @param {HTMLElement} twin
 */
function roleOf(widget, twin) {
  if (widget.role in ROLES) return ROLES[widget.role];
  if (widget.role === "Label") return widget.takesClicks ? "button" : null;
  if (isField(twin)) return null;
  return widget.takesClicks && widget.name && widget.children.length === 0 ? "button" : "group";
}

/**
 * @param {HTMLElement} twin
 * @param {string} text
 */
function setText(twin, text) {
  const own = twin.firstChild instanceof Text ? twin.firstChild : undefined;
  if (!own && text) twin.prepend(text);
  else if (own && own.data !== text) own.data = text;
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {Widget} widget
 */
function fill(field, widget) {
  const [now, least, most] = widget.numbers;
  const isSlider = widget.role === "Slider";
  if (isSlider) {
    const isWhole = widget.numbers.every(Number.isInteger) && Number(most) - Number(least) > 1;
    Object.assign(field, { type: "range", min: least, max: most, step: isWhole ? 1 : "any" });
  }
  const value = isSlider ? String(now) : (widget.value ?? String(now ?? ""));
  // Setting it would move the cursor to the end.
  if (field.value !== value) field.value = value;
}
