// Rules in formulas.

export const formulas = {
  "this divides by zero": "这里除以了零",
  "this exponent is negative, which gives a fraction": "这个指数是负的，结果不是整数",
  "this shifts by a negative amount": "这里移动的位数是负的",
  "this is the root of a negative number": "这里对负数开了平方",
  "`is_prime` takes numbers below 2^64": "`is_prime` 只接受小于 2^64 的数",
  "this number would have over 100,000 digits": "这个数会超过 100,000 位",
  "`divisors` takes numbers below 2^64": "`divisors` 只接受小于 2^64 的数",
  "digits need a number from 0 up, and a base from 2 up": "`digits` 需要一个非负整数，以及不小于 2 的进制",
  "at {position}": "在 {position} 处",
  "a move leaves too many parts": "有一步留下的部分太多",
  "a move leads past 2^64, which is too large to search": "有一步走到了超过 2^64 的数，太大了，无法搜索",
  "a number, a name or `(`": "数、名字或 `(`",
  "there is no name `{name}` here; the names are: {known}": "这里没有名字 `{name}`；现有的名字是：{known}",
  "write `LOW..HIGH` for a range, where both ends count": "范围请写作 `LOW..HIGH`，两端都包含在内",
  "write `{name} * (…)` for a product": "乘积请写作 `{name} * (…)`",
  "there is no function `{name}`; the functions are: {known}": "没有函数 `{name}`；现有的函数是：{known}",
  "`{name}` takes one number": "`{name}` 只接受一个数",
  "`{name}` takes two numbers or more": "`{name}` 需要两个或更多的数",
  "this is too long or too deeply nested; name its parts with `let`":
    "这里太长或嵌套得太深；请用 `let` 给其中的部分起名字",
  "a rule may have up to 1 MiB of text": "一条规则至多有 1 MiB 的文字",
  "name all the parameters on one line, as in `parameters k, m`":
    "请在同一行写出所有参数，如 `parameters k, m`",
  "expected a line of moves, such as `n -> n - 1`": "这里应是一行走法，如 `n -> n - 1`",
  "numbers are given for parameters, but no line such as `parameters k` names them":
    "给出了参数的值，但没有 `parameters k` 这样的一行来给它们起名字",
  "the rule has {count} parameter(s), and is given {given}; they follow its name, as in `rule:{example}` or `FILE.rule:{example}`":
    "规则有 {count} 个参数，但给出了 {given} 个；参数写在名字之后，如 `rule:{example}`",
  "the name `{name}` is given twice": "名字 `{name}` 写了两次",
  "there may be up to 32 names here": "这里至多有 32 个名字",
  "expected moves such as `n -> n - 1`, or `symmetric`, `where` or `parameters`":
    "这里应是 `n -> n - 1` 这样的走法，或 `symmetric`、`where`、`parameters`",
  "every line has the names of the first: `{names} ->`": "每一行都要用与第一行相同的名字：`{names} ->`",
  "a line may have up to 40 clauses": "一行至多有 40 个子句",
  "`for`, `if`, `let` or the end of the line": "`for`、`if`、`let` 或行尾",
  "an operator, `for`, `if` or `let`": "运算符、`for`、`if` 或 `let`",
  "expected `LOW..HIGH`, a set such as `{1, 3}`, or one of the lists divisors(n), primes(n), fibonacci(n), powers(base, n) and digits(n)":
    "这里应是 `LOW..HIGH`、`{1, 3}` 这样的集合，或列表 divisors(n)、primes(n)、fibonacci(n)、powers(base, n)、digits(n) 之一",
  "this list is written `{usage}`": "这个列表应写作 `{usage}`",
  "a comprehension is the only part of its `split`": "推导式必须是 `split` 中唯一的部分",
  "a position is one number, and this has {found}; to leave several, write `split(p, q)`":
    "局面是一个数，而这里有 {found} 个；要留下几个部分，请写 `split(p, q)`",
  "a position has {size} numbers, `({names})`, and this has {found}":
    "局面有 {size} 个数，即 `({names})`，而这里有 {found} 个",
  "the end of the line": "行尾",
  "expected {what}, but the line ends": "这里应是{what}，但这一行已经结束了",
  "a choice goes in brackets, as in `(x if c else y)`": "条件表达式要放在括号里，如 `(x if c else y)`",
  "write `if` for a condition on a move; `where` has a line of its own":
    "走法的条件请用 `if`；`where` 要单独写一行",
  "write `n == 1 or n == 2` for `n in {1, 2}`": "请把 `n in {1, 2}` 写作 `n == 1 or n == 2`",
  "`copies` is a part of a split, as in `split(copies(p, k))`":
    "`copies` 只能用在拆分中，如 `split(copies(p, k))`",
  "write `==` to compare": "比较请用 `==`",
  "expected {what}, not `{found}`": "这里应是{what}，而不是 `{found}`",
  "an expression has one line": "表达式只能有一行",
  "this is {value}; expected a number from 0 up": "它的值是 {value}；这里应是非负整数",
  "the rule is too large to try in every order; `symmetric` takes up to 7 numbers":
    "规则太大，无法尝试所有顺序；`symmetric` 至多支持 7 个数",
  "`^` is a power to some, and XOR to others; write `**` or `xor`":
    "`^` 有时指乘方，有时指异或；请写 `**` 或 `xor`",
  "`/` may round either way; write `//`, which rounds down": "`/` 的取整方向不明确；请写 `//`，它向下取整",
  "write `and` for `&&`": "请把 `&&` 写作 `and`",
  "write `or` for `||`": "请把 `||` 写作 `or`",
  "write `not` for `!`": "请把 `!` 写作 `not`",
  "write `-x - 1` for `~x`": "请把 `~x` 写作 `-x - 1`",
  "write `(x if c else y)` for `c ? x : y`": "请把 `c ? x : y` 写作 `(x if c else y)`",
  "write `->` for a move, or `>=` to compare": "走法请写 `->`，比较请写 `>=`",
  "write `LOW..HIGH`, where both ends count": "请写 `LOW..HIGH`，两端都包含在内",
  "write `LOW..HIGH - 1`, as both ends count": "请写 `LOW..HIGH - 1`，因为两端都包含在内",
  "write a set in braces, as in `{1, 3, 4}`": "集合请写在花括号里，如 `{1, 3, 4}`",
  "write `->` for a move": "走法请写 `->`",
  "numbers are whole; write a range as `LOW..HIGH`, and a function as `bit_length(n)`":
    "只能用整数；范围写作 `LOW..HIGH`，函数写作 `bit_length(n)`",
  "a rule has no `{sign}`": "规则中不能有 `{sign}`",
  "write `10**{exponent}`": "请写 `10**{exponent}`",
  "write `{head} * 10**{exponent}`": "请写 `{head} * 10**{exponent}`",
  "write `{head} * {tail}` for a product": "乘积请写作 `{head} * {tail}`",
};
