import pages from "virtual:rule-pages";
import { siteAddress } from "../../sources/site.ts";

function Rule({ code }: { code: string }) {
  const title = `Rule ${code} in the manual`;
  if (!pages[code]) {
    return (
      <span class="why-rule" title={title}>
        {code}
      </span>
    );
  }
  const href = siteAddress(`manual/${pages[code]}.html#${code}`);
  return (
    <a class="why-rule" href={href} target="_blank" rel="noopener" title={title} aria-label={title}>
      {code}
    </a>
  );
}

/** Sentences, with each rule that they cite in brackets as a link to the manual. */
export function RuleText({ text }: { text: string }) {
  // The full stop moves in front of the rules.
  const parts = text.replace(/( \((?:[A-Z]\d+(?:, )?)+\))\./g, ".$1").split(/ \(((?:[A-Z]\d+(?:, )?)+)\)/);
  return (
    <>
      {parts.map((part, at) =>
        at % 2 === 0 ? part : part.split(", ").flatMap((code) => [" ", <Rule key={code} code={code} />]),
      )}
    </>
  );
}
