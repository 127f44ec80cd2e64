// Faults in a rule file come from Lua as English text, so these templates are matched against it, in
// order. What stands for `{fault}` is matched in turn. A user's own `error("…")` stays as it is.

export const faults = {
  // The sandbox's own.
  "a position holds numbers, not a {type} value": "局面只能由数组成，不能是 {type} 类型的值",
  "{fault} the negative number {value}": "{fault}负数 {value}",
  "expected a whole number, not the fractional or rounded number {value}; divide with // and not /":
    "这里应是整数，而不是小数或被舍入的数 {value}；除法请用 `//` 而不是 `/`",
  "{fault} the fractional or rounded number {value}; divide with // and not /":
    "{fault}小数或被舍入的数 {value}；除法请用 `//` 而不是 `/`",
  "{fault} a position of {count} number(s), but `moves` takes {size}":
    "{fault}含 {count} 个数的局面，但 `moves` 有 {size} 个参数",
  "{fault} a table with the key `{key}`; expected a list, as in { 3, 5 }":
    "{fault}带有键 `{key}` 的表；这里应是列表，如 `{ 3, 5 }`",
  "a part made a move of its own, through its metatable": "有一个部分通过它的元表自己走了一步",
  "hints must be given when the file is run, outside `moves`":
    "提示必须在文件运行时给出，不能写在 `moves` 里",
  "expected a table, as in sprague.hints { acyclic = true }":
    "这里应是一个表，如 `sprague.hints { acyclic = true }`",
  "there is no hint `{name}`; expected acyclic, canonical or components":
    "没有叫 `{name}` 的提示；应是 `acyclic`、`canonical` 或 `components`",
  "the hint `{name}` must be a {wanted}, not a {type}": "提示 `{name}` 必须是 {wanted} 类型，而不是 {type}",
  "a hint returns its result, and may not call `move` or `split`":
    "提示应返回结果，不能调用 `move` 或 `split`",
  "expected one list of positions": "这里应返回一个由局面组成的列表",
  "a rule file may not use __gc": "规则文件不能使用 `__gc`",
  "`moves` returns a value, which is no move; call `move(…)` for each position that a move leaves":
    "`moves` 返回了一个值，但这不算走法；请对每个可以走到的局面调用 `move(…)`",
  "{fault} overflows Lua's 64-bit integers; rearrange it, as in `a > c // b` for `a * b > c`, or keep only its low bits, as in `a * b & 0xFFFFFFFF`":
    "{fault} 超出了 Lua 的 64 位整数；请改写算式，如把 `a * b > c` 写成 `a > c // b`，或只保留低位，如 `a * b & 0xFFFFFFFF`",
  "a `for` counts in whole numbers, not {value}; divide with // and not /":
    "`for` 只能按整数计数，不能是 {value}；除法请用 `//` 而不是 `/`",
  "a key of a table may not be the fractional number {value}; divide with // and not /":
    "表的键不能是小数 {value}；除法请用 `//` 而不是 `/`",
  "a result near {value} is too rounded to be relied on; compute it in integers: divide with //, and compare squares in place of roots":
    "接近 {value} 的这个结果舍入误差太大，不可靠；请用整数计算：除法用 `//`，用比较平方代替开方",
  "a function of `math` expected a number, and got a {type} value":
    "`math` 的函数需要一个数，却得到了 {type} 类型的值",

  // Lua's own, as it reads the file.
  "{fault} near <eof>": "在文件末尾，{fault}",
  "{fault} near '<\\239>'": "这一行有全角的标点，如 `，`、`（` 或 `；`，请改用半角；{fault}",
  "{fault} near '<\\227>'": "这一行有中文的标点或空格，如 `。` 或 `、`，请改用半角；{fault}",
  "{fault} near '<\\226>'": "这一行有弯引号或其他特殊符号，请改用半角；{fault}",
  "{fault} near '{word}'": "在 `{word}` 附近，{fault}",
  "break outside a loop at line {line}": "第 {line} 行的 `break` 不在循环里",
  "break outside loop at line {line}": "第 {line} 行的 `break` 不在循环里",
  "no visible label '{name}' for {goto} at line {line}": "第 {line} 行的 `goto` 找不到标签 `{name}`",
  "attempt to assign to const variable '{name}'": "不能给常量 `{name}` 赋值",

  // And as it runs it.
  "{fault} (global '{name}')": "{fault}（全局变量 `{name}`）",
  "{fault} (local '{name}')": "{fault}（局部变量 `{name}`）",
  "{fault} (upvalue '{name}')": "{fault}（外层变量 `{name}`）",
  "{fault} (field '{name}')": "{fault}（字段 `{name}`）",
  "{fault} (method '{name}')": "{fault}（方法 `{name}`）",
  "{fault} (constant '{name}')": "{fault}（常量 `{name}`）",
  "{fault} (for iterator '{iterator}')": "{fault}（`for` 的迭代器）",
  "attempt to perform arithmetic on a {type} value": "不能对 {type} 类型的值做算术运算",
  "attempt to perform bitwise operation on a {type} value": "不能对 {type} 类型的值做位运算",
  "attempt to call a {type} value": "不能调用 {type} 类型的值",
  "attempt to index a {type} value": "不能对 {type} 类型的值取下标或字段",
  "attempt to concatenate a {type} value": "不能连接 {type} 类型的值",
  "attempt to get length of a {type} value": "不能求 {type} 类型的值的长度",
  "attempt to compare two {type} values": "不能比较两个 {type} 类型的值",
  "attempt to compare {type} with {other}": "不能比较 {type} 类型与 {other} 类型的值",
  "attempt to perform 'n//0'": "这里除以了零",
  "attempt to perform 'n%%0'": "这里对零取了余",
  "attempt to divide by zero": "这里除以了零",
  "attempt to perform 'n%0'": "这里对零取了余",
  "number has no integer representation": "这个数不是整数",
  "bad argument #{number} to '{name}' ({fault})": "`{name}` 的第 {number} 个参数不对（{fault}）",
  "bad 'for' {part} ({fault})": "`for` 的起点、终点或步长不对（{fault}）",
  "'for' {part} must be a number": "`for` 的起点、终点和步长都必须是数",
  "'for' step is zero": "`for` 的步长是零",
  "table index is {value}": "表的键不能是 {value}",
  "stack overflow": "函数调用嵌套得太深",
  "assertion failed!": "`assert` 的条件不成立",
};

/** These stand only for a `{fault}`. */
export const parts = {
  "a move leaves": "有一步留下了",
  "the result has": "结果中有",
  "the number {value}": "数 {value}",
  "{word} expected (to close {opener} at line {line})": "缺少 {word}，它应与第 {line} 行的 {opener} 配对",
  "<eof> expected": "有多余的内容",
  "<name> expected": "缺少一个名字",
  "function arguments expected": "缺少函数的参数",
  "{word} expected": "缺少 {word}",
  "unexpected symbol": "有不该出现的符号",
  "syntax error": "语法有误",
  "malformed number": "数的写法有误",
  "unfinished string": "字符串没有结束",
  "unfinished long {kind} (starting at line {line})": "从第 {line} 行开始的长字符串或长注释没有结束",
  "invalid escape sequence": "转义序列有误",
  "cannot use '...' outside a vararg function": "只有参数个数可变的函数才能使用 `...`",
  "{wanted} expected, got no value": "应是 {wanted} 类型，但没有给出",
  "{wanted} expected, got {type}": "应是 {wanted} 类型，却是 {type}",
};
