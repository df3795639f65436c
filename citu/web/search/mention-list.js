import { button, CHINESE, element } from "../dom.js";
import { saveControl } from "../saving/save-control.js";
import { say } from "../strings.js";
import { stretchId } from "../unit.js";
import { words } from "./search-strings.js";

/** Each mention of a search's terms in its context, under its document. It gives the nodes once it has a page. */
export async function mentionList({ source, link, fail }, parameters, region) {
  const first = await source.mentions(parameters, 0);
  const { mentions: counted, in_reprints: inReprints, terms, message } = first.count;
  const list = element("ol", { class: "mentions", "aria-label": words.everyMention, ...CHINESE });
  let [shown, last] = [0, null];
  const append = ({ mentions, counts }) => {
    const countOf = new Map(counts);
    for (const mention of mentions) {
      if (mention.id !== last) list.append(heading(mention, countOf.get(mention.id)));
      list.append(element("li", {}, line(mention, link, region)));
      last = mention.id;
    }
    shown += mentions.length;
    more.hidden = !mentions.length || shown >= counted + inReprints;
  };
  const extend = async () => {
    more.disabled = true;
    await source.mentions(parameters, shown).then(append, fail);
    more.disabled = false;
  };
  const more = button(say.more, extend, { class: "more" });
  append(first);
  const each = terms.length > 1 ? terms.map(([term, count]) => `${term} ${say.number(count)}`) : [];
  const summary = shown ? [message, ...each].join(" · ") : words.noMentions;
  const save = saveControl(source, async () => {
    const all = await source.allMentions(parameters);
    const rows = all.map((one) => [
      one.title || one.id,
      one.date,
      one.before,
      one.match,
      one.after,
      one.duplicate_of,
    ]);
    return {
      title: `${words.everyMention} ${terms.map(([term]) => term).join(" ")}`,
      subtitle: summary,
      note: all.length < counted + inReprints && words.firstMentions(all.length),
      rows: [words.mentionHeads, ...rows],
    };
  });
  return [
    element("div", { class: "mention-count" }, element("span", {}, summary), shown > 0 && save),
    list,
    more,
  ];
}

function heading({ title, date, source, duplicate_of: original }, count) {
  const facts = [date, original && words.isReprint, words.times(count)].filter(Boolean);
  return element(
    "li",
    { class: "of" },
    element("b", {}, title || source),
    element("span", {}, facts.join(" · ")),
  );
}

function line({ id, field, start, end, before, match, after }, link, region) {
  const doc = field === "text" ? stretchId(id, start, end) : id;
  return link(
    { region: region?.id, doc },
    { doc },
    { class: "hit mention", "data-id": doc, title: before + match + after },
    element("span", {}, element("span", {}, before)),
    element("mark", {}, match),
    element("span", {}, after),
  );
}
