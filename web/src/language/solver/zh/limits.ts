// Work that is out of reach.

export const limits = {
  "cannot {doing} {name}: {error}": "无法读写 {name}：{error}",
  interrupted: "已中断",
  "{what} needs more than the memory limit of {limit} MiB": "{what}所需的内存超过了 {limit} MiB 的限制",
  "loading {path}": "加载 {path} 时",
  "cannot use the checkpoint {path}: {error}": "无法使用检查点 {path}：{error}",
  "cannot save the checkpoint {path}: {error}; it still holds {kept} values{run}":
    "无法保存检查点 {path}：{error}；它仍存有 {kept} 个值",
  "a number past 2^64 is too large to search": "超过 2^64 的数太大，无法搜索",
  "a table of it would have over 2^31 cells": "它的表会超过 2^31 格",
  "expanding position {position}": "展开局面 {position} 时",
  "expanding position {position}, {depth} moves deep": "在第 {depth} 步展开局面 {position} 时",
  "expanding position {position}, {depth} moves deep; play is very long, or has no end":
    "棋局很长，也可能永不结束；在第 {depth} 步展开局面 {position} 时",
  "the search goes too deep": "搜索得太深了",
  "play returns to a position": "棋局回到了之前的局面",
  "the values are proved up to heap {heap}, and the next may be rare, which only a whole table can tell":
    "这些值已证明到 {heap}，下一个可能是稀有值，只有完整的表才能判断",
  "the values are proved up to heap {proved}": "这些值已证明到 {proved}",
  "it takes {values} MiB": "它要占用 {values} MiB",
  "a table of the preperiod and one period is needed": "需要一张包含预周期和一个周期的表",
  "no period is known, so a table is needed": "不知道它的周期，所以需要算出整张表",
  "no period is known (none shows up to heap {last}), so a table is needed":
    "不知道它的周期（算到 {last} 仍未出现），所以需要算出整张表",
  "no period is known, and the periodicity theorem does not cover this rule, so a table is needed":
    "不知道它的周期，周期定理也不适用于这条规则，所以需要算出整张表",
  "the system will not give that much memory": "系统不能提供这么多内存",
  "it needs more than its share of the limit of {steps} steps":
    "所需的步数超过了 {steps} 步的限制中分给它的部分",
  "it needs more than the limit of {steps} steps": "所需的步数超过了 {steps} 步的限制",
  "it needs more than its share of an endless time limit": "所需的时间超过了分给它的部分",
  "it needs more than its share of the time limit of {seconds} s":
    "所需的时间超过了 {seconds} 秒的限制中分给它的部分",
  "it needs more than the time limit of {seconds} s": "所需的时间超过了 {seconds} 秒的限制",
  "it would take years": "这要算好几年",
  "it needs more memory than any machine has": "所需的内存超过了任何机器",
  "it needs more than the memory limit of {limit} MiB": "所需的内存超过了 {limit} MiB 的限制",
  "listing so many moves": "列出这么多走法时",
  "a checkpoint of a position holds a search of Cram, Queens, Notakto, Node Kayles or Arc Kayles, and in misère play of no other game; `table` and `period` save a sequence":
    "局面的检查点只保存 Cram、Queens、Notakto、Node Kayles 或 Arc Kayles 的搜索，反常规则下不能含有其他游戏",
  "misère play here is beyond a search, and its quotient is not finished at order {order}":
    "这个局面在反常规则下无法搜索，它的反常商算到 {order} 阶仍未完成",
  "misère play here is beyond a search, and its quotient is verified only to heap {last} of {name}, with order {order}":
    "这个局面在反常规则下无法搜索，它的反常商只验证到 {name} 的 {last}，阶为 {order}",
  "misère play here needs a search": "这个局面在反常规则下需要搜索",
  "misère play here needs a search of component 1 ({sum})": "在反常规则下需要搜索第 1 个子游戏（{sum}）",
  "misère play here needs a search of components 1 to {last} ({sum})":
    "在反常规则下需要搜索第 1 到 {last} 个子游戏（{sum}）",
  "misère play of a run is searched, so it must be short and small; list its heaps one by one":
    "连续多堆在反常规则下需要搜索，所以堆数和石子数都要小；请把各堆逐个写出",
  "Grundy values do not decide misère play": "SG 值不能决定反常规则下的胜负",
  "there is no question `{ask}`": "没有 `{ask}` 这种问题",
  "the question is malformed: {error}": "这个链接中有一项设置无效；请重新选择各项设置",
};
