// Graph files.

export const graphs = {
  "expected text, but this name has control characters": "这里应是文字，但这个名字含有控制字符",
  "this name is not in the encoding of the rest of the file; save it as UTF-8":
    "这个名字与文件其余部分的编码不同；请另存为 UTF-8",
  "there are {count} vertices, and a graph may have at most {most}":
    "这里有 {count} 个顶点，而一个图至多有 {most} 个",
  "a graph of {count} vertices": "{count} 个顶点的图",
  "this vertex has a line already; an empty line and the first vertex start another graph":
    "这个顶点已经有一行了；若要开始另一个图，请先空一行，再从第一个顶点写起",
  "expected the name of a neighbour": "这里应是邻点的名字",
  "this may be a neighbour with its weight; remove the weights, or put the names in quotes":
    "这可能是带权值的邻点；请去掉权值，或给名字加上引号",
  "some edges are listed at both ends and some at one, so the graph may be directed":
    "有的边在两端都列出，有的只在一端列出，所以这可能是有向图",
  "this cell may be one name or an edge; put '{delimiter}' after a name, and between the ends of an edge":
    "这个单元格可能是一个名字，也可能是一条边；请在名字之后、边的两端之间写上 '{delimiter}'",
  "'{one}' or '{other}' may part the columns; a first line such as `sep=;` says which":
    "'{one}' 和 '{other}' 都可能是列的分隔符；可在第一行写 `sep=;` 来指明",
  "this quote is never closed, or its cell goes on after it": "这个引号没有闭合，或者闭合之后单元格还有内容",
  "two nodes have the id `{abridge}`": "有两个节点的 id 都是 `{abridge}`",
  "no node has the id `{id}` that this edge names": "这条边用到了 id `{id}`，但没有这样的节点",
  "expected the size of a graph, such as `p edge 6 7`": "这里应是图的大小，如 `p edge 6 7`",
  "expected a vertex from 1 to {vertices}": "这里应是 1 到 {vertices} 的顶点",
  "expected an edge, such as `e 1 3`, or an arc, such as `a 1 3`":
    "这里应是一条边，如 `e 1 3`，或一条弧，如 `a 1 3`",
  "this line says {edges} edges, but the file has {count}; it may have been cut short":
    "这一行说有 {edges} 条边，但文件里有 {count} 条；文件可能不完整",
  "this draws an edge with another direction than it is written": "这里画出的方向与这条边写出的方向不同",
  "expected Graphviz, with {what} here": "按 Graphviz 的语法，这里应是：{what}",
  "`digraph` or `graph`": "`digraph` 或 `graph`",
  "the subgraphs are nested too deeply": "子图嵌套得太深",
  "this `{` has no `}`": "这个 `{` 没有对应的 `}`",
  "an edge of a `graph` is written `--`": "`graph` 中的边应写作 `--`",
  "an arc of a `digraph` is written `->`": "`digraph` 中的弧应写作 `->`",
  "this quote is never closed": "这个引号没有闭合",
  "Graphviz does not read this as one name; put it in quotes": "Graphviz 不会把它读作一个名字；请加上引号",
  "a name": "一个名字",
  "this `[` has no `]`": "这个 `[` 没有对应的 `]`",
  "this may be one name or an edge; leave the quotes off an edge":
    "这可能是一个名字，也可能是一条边；如果是边，请去掉引号",
  "this may be one name or several; put one name in quotes, or write each edge as `a b`":
    "这可能是一个名字，也可能是几个；一个名字请加上引号，边请写成 `a b`",
  "a dash does not say which way a token may go": "短横线不能说明棋子可以朝哪个方向走",
  "expected one name on each side of the arrow": "箭头两边应各有一个名字",
  "expected a name, or the arrow `->`": "这里应是名字或箭头 `->`",
  "there is an empty cell between these names": "这两个名字之间有一个空单元格",
  "this may be one name or several; put one name in quotes, or use one kind of separator":
    "这可能是一个名字，也可能是几个；一个名字请加上引号，或者只用一种分隔符",
  "a dash here may be in a name, or join the ends of an edge; write each edge on its own line, as `1 2`, or with its weight as `1 2 5`":
    "这里的短横线可能是名字的一部分，也可能连接边的两端；请每行写一条边，如 `1 2`，带权值则写 `1 2 5`",
  "expected `graph [`": "这里应是 `graph [`",
  "expected a key of GML, such as `node`": "这里应是 GML 的键，如 `node`",
  "this key has no value": "这个键没有值",
  "expected one word or string for `{key}`": "`{key}` 的值应是一个词或一个字符串",
  "expected a `]` before this": "这之前应有一个 `]`",
  "expected 0 or 1": "这里应是 0 或 1",
  "this node has no `id`": "这个节点没有 `id`",
  "an edge needs a `source` and a `target`": "一条边需要 `source` 和 `target`",
  "this line gives only the changes to the graph before it; `copyg -s` writes whole graphs":
    "这一行只给出了相对于前一个图的改动；用 `copyg -s` 可以写出完整的图",
  "expected a graph in the characters from `?` to `~`": "图应由 `?` 到 `~` 之间的字符写成",
  "expected the number of vertices": "这里应是顶点数",
  "{vertices} vertices take {wanted} characters after their number, but there are {found}":
    "{vertices} 个顶点的图在顶点数之后应有 {wanted} 个字符，但这里有 {found} 个",
  "this character has more edges than the graph has room for": "这个字符表示的边超出了这个图所能容纳的范围",
  "this line goes on past its last vertex": "这一行在最后一个顶点之后还有内容",
  "expected XML: {error}": "这里不是有效的 XML",
  "expected `<graphml>`": "这里应是 `<graphml>`",
  "the file ends before `</graphml>`": "文件在 `</graphml>` 之前就结束了",
  "expected a `<graph>`": "这里应有一个 `<graph>`",
  "expected the attribute `{name}`": "这里应有属性 `{name}`",
  "the attribute `{name}` has no such value": "属性 `{name}` 不能取这个值",
  "expected `<graphml>`; no other kind of XML is read": "这里应是 `<graphml>`；不支持其他种类的 XML",
  "a hyperedge has no place in these games": "这些游戏不支持超边",
  "this points to a graph in another file": "这里指向了另一个文件中的图",
  "graphs within nodes or edges are not read; ungroup them, and save again":
    "不支持节点或边内部的图；请取消分组后重新保存",
  "the matrix has more rows than columns; an empty line starts another graph":
    "矩阵的行数多于列数；若要开始另一个图，请先空一行",
  "the matrix has {side} columns, but only {tail} rows": "矩阵有 {side} 列，但只有 {tail} 行",
  "expected {side} entries, as in the first row, but there are {count}":
    "这一行应与第一行一样有 {side} 个元素，但它有 {count} 个",
  "expected 0 or 1; a matrix has no labels and no weights": "这里应是 0 或 1；矩阵不能带标签或权值",
  "an edge a line": "每行一条边的格式",
  "a table of edges": "边的表格",
  "a graph a line, as nauty writes them": "每行一个图的 nauty 格式",
  "a vertex and its neighbours a line": "每行一个顶点及其邻点的格式",
  "an adjacency matrix": "邻接矩阵",
  "expected a graph, but the file is empty": "这里应是一个图，但文件是空的",
  "expected {wanted}, but this is {found}": "这里应是{wanted}，但实际是{found}",
  "this pair may be an edge or a vertex; put a list of edges in `[ ]`, or each name in quotes":
    "这一对可能是一条边，也可能是一个顶点；请把边的列表放在 `[ ]` 中，或给每个名字加上引号",
  "this bracket is never closed": "这个括号没有闭合",
  "expected pairs of plain names, such as `[(1, 2), (2, 3)]`": "这里应是成对的名字，如 `[(1, 2), (2, 3)]`",
  "expected `*Edges`, `*Arcs`, `*Edgeslist`, `*Arcslist` or `*Matrix`; a file holds one network":
    "这里应是 `*Edges`、`*Arcs`、`*Edgeslist`、`*Arcslist` 或 `*Matrix`；一个文件只能有一个网络",
  "expected `*Edges` or `*Arcs`; the lines above may be labels, or edges":
    "这里应是 `*Edges` 或 `*Arcs`；上面几行可能是标签，也可能是边",
  "expected the size of a graph, such as `*Vertices 6`": "这里应是图的大小，如 `*Vertices 6`",
  "expected the two ends of an edge": "这里应是一条边的两个端点",
  "this vertex has a label already; edges come after `*Edges`":
    "这个顶点已经有标签了；边应写在 `*Edges` 之后",
  "expected {rows} rows of {columns} numbers": "这里应有 {rows} 行，每行 {columns} 个数",
  "expected {wanted} rows of the matrix, but there are {rows}": "矩阵应有 {wanted} 行，但这里有 {rows} 行",
  "{path} lists every edge both ways, so each may be one edge or two":
    "{path} 把每条边正反各列了一次，所以每条边可能算一条，也可能算两条",
  "{path} has several graphs": "{path} 中有多个图",
  "{path} has no graph": "{path} 中没有图",
  "{path} has no graph {wanted}: its last is graph {count}":
    "{path} 中没有第 {wanted} 个图：它一共有 {count} 个",
  "in the options of a graph, {error}": "图的读法设置有误；请恢复按文本判断",
  "this header has fewer cells than its rows, so it is not clear which columns it names":
    "表头的单元格比各行的少，无法确定它对应哪些列",
  "an end of this edge is missing: expected names in columns {tail} and {head}":
    "这条边缺少一个端点：第 {tail} 列和第 {head} 列应各有一个名字",
  "expected two names; this further column may be a weight, a neighbour or an end of the edge":
    "一行应只有两个名字；多出的这一列可能是权值、邻点或边的端点",
  "this line may be a header with counts, or a part of the graph":
    "这一行可能是给出点数和边数的表头，也可能是图的一部分",
  "this line may be {what}, or a part of the graph": "这一行可能是{what}，也可能是图的一部分",
  "a header with counts": "给出点数和边数的表头",
  "the names that pandas gives its columns": "pandas 默认的列名",
  "the names of the columns": "各列的名字",
  "the header does not fit: {what}": "表头与内容不符：{what}",
  "the file may have been cut short; if the second number counts no edges, leave it out":
    "文件可能不完整；如果第二个数不是边数，请把它去掉",
  "it says {edges} edges, and there are {count}": "它说有 {edges} 条边，实际有 {count} 条",
  "it says {vertices} vertices, and {named} are named": "它说有 {vertices} 个顶点，实际出现了 {named} 个",
  "the header counts {vertices} vertices from {first}, and this is not one of them":
    "按表头，顶点是从 {first} 起的 {vertices} 个，而这个不在其中",
  "this line names the columns, but is not the first; remove the other titles, or put `#` before them":
    "这一行是列名，却不在第一行；请删去其他标题，或在它们前面加上 `#`",
  "this comment may name the columns": "这条注释可能是列名",
  "expected a graph, but the file has no vertex": "这里应是一个图，但文件里没有顶点",
  "expected a name, but this has a tab or a line break": "这里应是名字，但其中有制表符或换行",
  "a spreadsheet has rounded this number; save the names as text":
    "这个数已被电子表格舍入；请把名字按文本格式保存",
  "a separator cuts these brackets; put a name that has one in quotes":
    "分隔符把这对括号切开了；含有分隔符的名字请加上引号",
  "this may be the vertex `{other}`, or another; spell each vertex in one way":
    "这可能是顶点 `{other}`，也可能是另一个顶点；同一个顶点请只用一种写法",
  "expected an edge a line, but this looks like {other}": "这里应每行一条边，但看起来是{other}",
  "this looks like the Trivial Graph Format; keep only the edges, below its `#`":
    "这看起来是 Trivial Graph Format；请只保留 `#` 下面的各条边",
  "this looks like METIS, where each line has the neighbours of one vertex; write an edge a line":
    "这看起来是每行列出一个顶点的邻点的 METIS 格式；请改为每行一条边",
  "this looks like a matrix with labels; save it without them, as a `.mat` file":
    "这看起来是带标签的矩阵；请去掉标签，另存为 `.mat` 文件",
  "expected a separator after the closing quote": "闭合的引号之后应是分隔符",
  "this `#` may start a comment, or be in a name; put spaces round it, or the name in quotes":
    "这个 `#` 可能是注释的开头，也可能是名字的一部分；请在它两边加空格，或给名字加上引号",
  "a `#` before a line makes it a comment; with no header, every line can be taken as it is":
    "在行首加 `#` 可把这一行变成注释；如果没有表头，每一行都可以照原样读入",
  "expected a name, but this looks like a comment, a ruled line or a code fence":
    "这里应是名字，但看起来是注释、分隔线或代码块的标记",
  "this line may be a title or a count, or a part of the graph": "这一行可能是标题或个数，也可能是图的一部分",
  "the last word of this line may mark an end, or be a vertex": "这一行最后的词可能是结束标记，也可能是顶点",
  "this may be one name or an edge; put one name in quotes, or write each edge as `a b`":
    "这可能是一个名字，也可能是一条边；一个名字请加上引号，边请写成 `a b`",
  "a number seems to be missing in this line": "这一行似乎少了一个数",
  "the other vertices are numbers, so this line may be a title, or a part of the graph":
    "其他顶点都是数字，所以这一行可能是标题，也可能是图的一部分",
  "this line has another separator than the rest, so it may be a title or an edge":
    "这一行的分隔符与其他行不同，所以它可能是标题，也可能是一条边",
  "this line may be a header with the number of vertices, or a vertex":
    "这一行可能是给出顶点数的表头，也可能是一个顶点",
  "no other line has these names, so this may be a title, or a part of the graph":
    "其他行都没有这些名字，所以这一行可能是标题，也可能是图的一部分",
  "{path} is over 4 GiB, which is the most for one graph": "{path} 超过了 4 GiB，这是一个图的上限",
  "expected two different columns, counted from 1, such as `2,3`":
    "这里应是两个不同的列号，从 1 数起，如 `2,3`",
  "expected the number of a graph, counted from 1": "这里应是图的序号，从 1 数起",
  "the page has only `{own}`, whose text is under Own rules": "页面上只有 `{own}`，它的内容在“自定规则”中",
  "the position names no graph": "这个局面没有用到图",
};
