// The solver's sentences that name an option or a command, in the page's own terms.

export const sentences: Record<string, string> = {
  "--case has no `{name}`; expected one of: {names}":
    "no number of a case is named `{name}`; the names are: {names}",
  "--case names no number; expected a template such as 'n heaps[n]'":
    "name the numbers of a case, as in `n heaps[n]`",
  "--case names no `heaps`, so it is not clear what position a case means":
    "no number of a case is named `heaps`, so it is not clear what position a case means",
  "--from is past --to, so the table is empty": "the table starts past its end, so it is empty",
  "expected {answer} in it, as in 'Case {case}: {answer}'":
    "expected `{answer}` in it, as in `Case {case}: {answer}`",
  "{law}, which `prove` can emit": "{law}, which Theorem gives as code",
  "{from} cannot become {left} (the rule: {rule}); {example}": "`{from}` cannot become `{left}`; {example}",
  "{from} cannot become {left}; {example}": "`{from}` cannot become `{left}`; {example}",
  "one move is {one}": "one move is `{one}`",
  "in the options of a graph, {error}": "a setting for the graph is wrong; read the graph as its text says",
  "the rule has {count} parameter(s), and is given {given}; they follow its name, as in `rule:{example}` or `FILE.rule:{example}`":
    "the rule has {count} parameter(s), and is given {given}; they follow its name, as in `rule:{example}`",
  "a position has {width} numbers, and a table shows one or two; ask for a summary, or for the list of losing positions":
    "a position has {width} numbers, and a table shows one or two; List has the losing positions",
  "`{name}` is not a game on one heap, so its quotient is that of a position; give one":
    "`{name}` is not a game on one heap, so its quotient is that of a position; Solve shows it",
  "the question is malformed: {error}": "a setting in this link means nothing; choose the settings again",
};
