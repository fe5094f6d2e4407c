// The one thing that either editor adds to what is typed: the indentation of a new line.

export const INDENT = "    ";

const OPENS_A_BLOCK = { python: /^[^#]*[:[({]\s*$/, other: /[[({]\s*$/ };

export const isIndentation = (text) => /^( {4})+$/.test(text);

/** The indentation that follows `line`, in the language that Ace calls `mode`. */
export function indentAfter(line, mode) {
  return line.match(/^[ \t]*/)[0] + ((OPENS_A_BLOCK[mode] ?? OPENS_A_BLOCK.other).test(line) ? INDENT : "");
}
