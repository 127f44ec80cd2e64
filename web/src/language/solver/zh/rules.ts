// Rules in Lua, and the faults of any rules.

export const rules = {
  "in the parameters of a rule, {cause}": "在规则的参数中，{cause}",
  "this game is written `{usage}`, as in `{example}`": "此游戏应写作 `{usage}`，如 `{example}`",
  "a number must be below 2^63": "每个数都必须小于 2^63",
  "this is too long or too deeply nested; split it into statements": "这里太长或嵌套得太深；请拆成几条语句",
  "loading {path} needs more than the limit of {steps} steps":
    "加载 {path} 所需的步数超过了 {steps} 步的限制",
  "expected a global function `moves`, as in `function moves(n) … end`":
    "应有一个全局函数 `moves`，如 `function moves(n) … end`",
  "`moves` needs a parameter for each number of a position, or `...`":
    "局面有几个数，`moves` 就需要几个参数，或者写 `...`",
  "Lua's integers end below 2^63": "Lua 的整数必须小于 2^63",
  "a move is malformed": "有一步走法的格式不对",
  "one call of the rules needs more than its share of the time limit": "调用一次规则的时间超过了分给它的时限",
  "the rules ran past the time limit": "规则的运行超过了时间限制",
  "the rules took more than their share of the memory limit": "规则占用的内存超过了分给它的限额",
  "in the hint `canonical` for": "调用提示 `canonical` 处理",
  "in the hint `components` for": "调用提示 `components` 处理",
  "while expanding": "展开",
  "{cause}, {work} position ({position})": "{work}局面 ({position}) 时，{cause}",
  "the rules are said to have no cycle, but play from {position} can return to a position":
    "规则声明了没有循环，但从 {position} 出发的棋局可以回到之前的局面",
  nothing: "空局面",
  "misère values": "反常规则下的值",
  values: "值",
  "a hint is wrong: `{hint}` turns position {position} into {parts}, but by the moves alone their {values} are {own} and {hinted}":
    "有一条提示不对：`{hint}` 把局面 {position} 变成了 {parts}，但只按走法算，两者的{values}分别是 {own} 和 {hinted}",
  "the check has had its share": "检查已用完分给它的限额",
  "a hint is wrong: by the hints the value of position {position} is {value}, and by the moves alone it is not":
    "有一条提示不对：按提示，局面 {position} 的值是 {value}，但只按走法算则不是",
  "a hint is wrong: by the hints the value of position {position} is not {value}, and by the moves alone it is":
    "有一条提示不对：按提示，局面 {position} 的值不是 {value}，但只按走法算则是",
  "searching on, as its value is at least {least}": "它的值至少是 {least}，继续搜索时",
  "the rules are said to have no cycle, but play can return to a position":
    "规则声明了没有循环，但棋局可以回到之前的局面",
  "the rules are said to have no cycle, but play can return to a position {position}; the hint `canonical` or `components` may be what leads back to it":
    "规则声明了没有循环，但棋局可以回到局面 {position}；可能是提示 `canonical` 或 `components` 造成的",
  "the rules are said to have no cycle, but play can return to a position {position}":
    "规则声明了没有循环，但棋局可以回到局面 {position}",
  "a hint turns [{position}] into [{given}], but a position has {size} number(s)":
    "有一条提示把 [{position}] 变成了 [{given}]，但一个局面应有 {size} 个数",
  "go {way}": "沿 {way} 循环",
  "circle from {position}": "从 {position} 起循环",
  "the rules both cycle and split, so a position can grow for ever and no method is exact: play can {cycle}, and position {splitting} splits":
    "规则既有循环又有拆分，局面可以无限增长，所以没有精确的解法：棋局可以{cycle}，而局面 {splitting} 可以拆分",
  "the rules gave other moves from {position} when asked again; the moves must depend on the position alone, and positions that are alike must be equal":
    "再次调用时规则给出了 {position} 的不同走法；走法必须只取决于局面，相同的局面必须相等",
  "one call of the rule takes too long": "调用一次规则的时间太长",
  "no more moves are wanted": "不再需要更多的走法",
  "the rules move from [{position}] to [{part}], but a position has {size} number(s)":
    "规则从 [{position}] 走到了 [{part}]，但一个局面应有 {size} 个数",
};
