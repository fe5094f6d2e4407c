// Where two versions of a text differ.

/** How many items two texts, or two lists of lines, have in common at their start and at their end. */
function commonEnds(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { start, end };
}

/** How many characters of `before` one edit took away. */
export function removedLength(before, after) {
  const { start, end } = commonEnds(before, after);
  return before.length - start - end;
}

/** The number that a line of `before` has in `after`, or null if it has changed or is not to be told from others. */
export function movedLine(line, before, after) {
  const [old, now] = [before, after].map((text) => text.split(/\r\n|\r|\n/));
  const { start, end } = commonEnds(old, now);
  if (line <= start) return line;
  if (line > old.length - end) return line + now.length - old.length;
  const text = old[line - 1];
  const isOnceIn = (lines) => lines.includes(text) && lines.indexOf(text) === lines.lastIndexOf(text);
  return isOnceIn(old) && isOnceIn(now) ? now.indexOf(text) + 1 : null;
}
