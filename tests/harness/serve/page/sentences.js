// Completes a step from the game's sentences. It only offers words: the server alone says what a step matches.

/**
 * @typedef {{ keyword: string, phrase: string, example: string, note: string, argument: string | null }} Entry
 * @typedef {{ keywords: Record<string, string>, headings: string[], sentences: Entry[], types: Record<string, string> }} Language
 * @typedef {{ kind: string, whole: RegExp, choices: string[], example: string }} Slot
 * @typedef {Entry & { parts: (string | Slot)[] }} Sentence
 * A piece of a line. It is open if it is a value that the writer has not typed.
 * @typedef {{ text: string, slot?: Slot, isOpen?: boolean }} Piece
 * @typedef {{ pieces: Piece[], note?: string, argument?: string | null }} Completion
 */

/** Cucumber's own types, and the optional plural. @type {Record<string, string>} */
const BUILT_IN = { int: "-?\\d+", float: "-?[\\d.]+", word: "\\S+", string: '"[^"]*"', "(s)": "s|" };
/** These are words of the sentence, and not values to stop at. */
const WORDING = ["should", "(s)"];
const LONGEST_STEP = 200;

/** @param {string} text @param {string} start */
const startsLike = (text, start) => text.toLowerCase().startsWith(start.toLowerCase());

/** The words that a type spells out, the shortest `should` first. @param {string | undefined} regex */
function choicesIn(regex = "(") {
  const words = regex.includes("(") ? [] : regex.split("|").filter((word) => /^(\\\+|[\w -])+$/.test(word));
  return words.map((word) => word.replace("\\", "")).sort((a, b) => Number(a.startsWith(b)) - Number(b.startsWith(a)));
}

/** @param {Entry} entry @param {Language["types"]} types @returns {Sentence} */
function parsed(entry, types) {
  const parts = entry.phrase.split(/(\{\w*\}|\(s\))/).map((text, at) => {
    if (at % 2 === 0) return text.replace(/\\(.)/g, "$1");
    const kind = text.replace(/[{}]/g, "");
    const regex = types[kind] ?? BUILT_IN[kind] ?? ".*";
    const isFree = new RegExp(`^(?:${regex})$`).test("Zoe");
    const choices = isFree ? [] : choicesIn(types[kind.replace(/s$/, "")] ?? types[kind]);
    return { kind, whole: new RegExp(`^(?:${regex}|<[^<>]+>)$`), choices, example: text };
  });
  const sentence = { ...entry, parts: parts.filter(Boolean) };
  for (const { slot, text } of wholly(sentence, entry.example) ?? []) if (slot) slot.example = text;
  return sentence;
}

/**
 * Each way to lay the parts over what was typed. The parts beyond its end are left out.
 * @param {(string | Slot)[]} parts @param {string} typed @param {(slot: Slot) => string[]} choicesOf
 * @returns {Generator<Piece[]>}
 */
function* laid([part, ...rest], typed, choicesOf) {
  if (part === undefined) {
    if (!typed) yield [];
  } else if (typeof part === "string") {
    if (part.length > typed.length && startsLike(part, typed)) yield [{ text: part }];
    if (!startsLike(typed, part)) return;
    for (const tail of laid(rest, typed.slice(part.length), choicesOf)) yield [{ text: part }, ...tail];
  } else {
    for (const text of choicesOf(part)) if (text !== typed && startsLike(text, typed)) yield [{ text, slot: part, isOpen: !typed }];
    if (!typed && part.kind !== "(s)") return yield [];
    for (let end = typed.length; end >= 0; end -= 1) {
      const text = typed.slice(0, end);
      if (part.whole.test(text)) for (const tail of laid(rest, typed.slice(end), choicesOf)) yield [{ text, slot: part }, ...tail];
    }
  }
}

/** @param {Piece[]} pieces */
export const textOf = (pieces) => pieces.map((piece) => piece.text).join("");

/** The pieces of a text that is the whole sentence. @param {Sentence} sentence @param {string} text */
const wholly = ({ parts }, text) =>
  [...laid(parts, text, () => [])].find((pieces) => pieces.length === parts.length && textOf(pieces) === text);

export class Completer {
  /** @param {Language} language */
  constructor(language) {
    this.language = language;
    this.sentences = language.sentences.map((entry) => parsed(entry, language.types));
    /** The names that the lines above have. @type {string[]} */
    this.names = [];
  }

  /** @param {string} line @returns {[string, string] | undefined} The keyword's meaning, and its spelling. */
  keywordOf(line) {
    const keywords = [...Object.entries(this.language.keywords), ["And", "But "], ["And", "* "]];
    const found = keywords.find(([, spelling]) => startsLike(line, spelling));
    return found && [found[0], found[1]];
  }

  /** @param {Slot} slot @returns {string[]} */
  choicesOf = (slot) => (slot.kind.startsWith("name") ? this.names : slot.choices);

  /** @param {string} line Without its indentation. @param {string[]} above @returns {Completion[]} */
  complete(line, above) {
    const keyword = this.keywordOf(line);
    if (!keyword) {
      const starts = [...Object.values(this.language.keywords), ...this.language.headings.map((word) => `${word}: `)];
      return starts.filter((text) => startsLike(text, line) && text.trim() !== line.trim()).map((text) => ({ pieces: [{ text }] }));
    }
    const [meaning, spelling] = keyword;
    const typed = line.slice(spelling.length);
    const kinds = [...above.map((text) => this.keywordOf(text.trim())?.[0]), meaning].filter((it) => it && it !== "And");
    const kind = kinds.pop() ?? "Given";
    // An action may serve as a Given.
    const fitting = this.sentences.filter(({ keyword: own }) => own === kind || (own === "When" && kind === "Given"));
    if (typed.length > LONGEST_STEP) return [];
    this.names = this.namesIn(above);

    const begun = fitting.flatMap((sentence) => {
      const ways = [...laid(sentence.parts, typed, this.choicesOf)];
      // A value that has been begun is offered in each of its endings. Otherwise a sentence is offered once.
      const endings = ways.filter((way) => way.at(-1)?.slot && !way.at(-1)?.isOpen && textOf(way) !== typed);
      const chosen = endings.length && !WORDING.includes(endings[0].at(-1)?.slot?.kind ?? "") ? endings : ways.slice(0, 1);
      return chosen.map((way) => ({ sentence, pieces: this.finished(sentence, way.filter((piece) => !piece.isOpen)) }));
    });
    const words = typed.toLowerCase().split(" ").filter(Boolean);
    const alike = fitting
      .map((sentence) => ({ sentence, pieces: this.finished(sentence, []) }))
      .filter(({ sentence, pieces }) => {
        const own = ` ${textOf(pieces).toLowerCase()}`;
        return words.every((word) => own.includes(` ${word}`)) && !begun.some((it) => it.sentence === sentence);
      });
    const isDone = begun.some(({ sentence, pieces }) => textOf(pieces) === typed && !sentence.argument);
    return (isDone ? begun : [...begun, ...alike])
      .filter(({ sentence, pieces }) => textOf(pieces) !== typed || sentence.argument)
      .map(({ sentence: { note, argument }, pieces }) => ({ pieces: [{ text: spelling }, ...pieces], note, argument }));
  }

  /** @param {string[]} lines @returns {string[]} */
  namesIn(lines) {
    const steps = lines.map((line) => line.trim()).map((line) => line.slice(this.keywordOf(line)?.[1].length ?? Infinity));
    const pieces = steps
      .filter((step) => step && step.length <= LONGEST_STEP)
      .flatMap((step) => this.sentences.flatMap((sentence) => wholly(sentence, step) ?? []));
    return [...new Set(pieces.filter(({ slot }) => slot?.kind.startsWith("name")).flatMap(({ text }) => text.split(/, | and /)))];
  }

  /** Fills the rest with the draft's own names and the example's values. @param {Sentence} sentence @param {Piece[]} start */
  finished({ parts }, start) {
    const pieces = [...start];
    for (const slot of parts.slice(start.length)) {
      if (typeof slot === "string") {
        pieces.push({ text: slot });
        continue;
      }
      const last = pieces.filter((piece) => piece.slot).pop();
      const isOne = last?.slot?.kind === "int" ? last.text === "1" : !/, | and /.test(last?.text ?? "");
      const unused = this.names.find((name) => pieces.every((piece) => piece.text !== name));
      /** A verb takes its s after one name, and a noun after any number but one. @type {Record<string, string | undefined>} */
      const own = { "(s)": isOne === (last?.slot?.kind === "int") ? "" : "s", should: "should", name: unused };
      pieces.push({ text: own[slot.kind] ?? slot.example, slot, isOpen: !WORDING.includes(slot.kind) });
    }
    return pieces;
  }
}
