<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>gridstudio</name>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Run</source>
      <translation>运行(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Study</source>
      <translation>学习(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>&amp;World</source>
      <translation>世界(&amp;W)</translation>
    </message>
    <message>
      <source>'actions' needs a number for each action.</source>
      <translation>“actions”需要为每个动作给出一个数。</translation>
    </message>
    <message>
      <source>'at_least' is more than 'at_most'.</source>
      <translation>“at_least”大于“at_most”。</translation>
    </message>
    <message>
      <source>'columns' must be from 0 to the number of states.</source>
      <translation>“columns”必须在 0 到状态数之间。</translation>
    </message>
    <message>
      <source>'encoding' is for a roster's file, and none is given.</source>
      <translation>“encoding”用于名单文件，但没有给出名单文件。</translation>
    </message>
    <message>
      <source>'map' belongs above the first line in square brackets.</source>
      <translation>“map”应放在第一个方括号行之前。</translation>
    </message>
    <message>
      <source>'picked' must be from 0 to {most}.</source>
      <translation>“picked”必须在 0 到 {most} 之间。</translation>
    </message>
    <message>
      <source>'reward_sd' must be from 0 to {limit:g}.</source>
      <translation>“reward_sd”必须在 0 到 {limit:g} 之间。</translation>
    </message>
    <message>
      <source>'shift' must be two whole numbers.</source>
      <translation>“shift”必须是两个整数。</translation>
    </message>
    <message>
      <source>'step' must be a count of steps, 0 or more.</source>
      <translation>“step”必须是不小于 0 的步数。</translation>
    </message>
    <message>
      <source>'values' must be reward or cost.</source>
      <translation>“values”须为 reward 或 cost。</translation>
    </message>
    <message>
      <source>'within' is for the measure until-optimal.</source>
      <translation>“within”只用于指标 until-optimal。</translation>
    </message>
    <message>
      <source>'{axis}' has no value '{value}'.</source>
      <translation>“{axis}”没有取值“{value}”。</translation>
    </message>
    <message>
      <source>'{column}' is empty.</source>
      <translation>“{column}”为空。</translation>
    </message>
    <message>
      <source>'{column}' must be a finite number.</source>
      <translation>“{column}”必须是有限的数。</translation>
    </message>
    <message>
      <source>'{column}' must be a whole number.</source>
      <translation>“{column}”必须是整数。</translation>
    </message>
    <message>
      <source>'{column}' must be true or false.</source>
      <translation>“{column}”须为 true 或 false。</translation>
    </message>
    <message>
      <source>'{first}' and '{second}' are one number. Spell them alike.</source>
      <translation>“{first}”和“{second}”是同一个数。请统一写法。</translation>
    </message>
    <message>
      <source>'{first}' and '{second}' differ only in a mark at the end. Spell them alike, or give them different names.</source>
      <translation>“{first}”和“{second}”只差末尾的一个标点。请统一写法，或改用不同的名称。</translation>
    </message>
    <message>
      <source>'{first}' and '{second}' differ only in case, width or spacing. Spell them alike, or give them different names.</source>
      <translation>“{first}”和“{second}”只有大小写、全半角或空格不同。请统一写法，或另起名称。</translation>
    </message>
    <message>
      <source>'{key}' belongs under [rules].</source>
      <translation>“{key}”应放在 [rules] 下。</translation>
    </message>
    <message>
      <source>'{key}' is not a language code, such as en or zh.</source>
      <translation>“{key}”不是语言代码（如 en 或 zh）。</translation>
    </message>
    <message>
      <source>'{key}' is out of range.</source>
      <translation>“{key}”超出范围。</translation>
    </message>
    <message>
      <source>'{key}' must be a list in square brackets.</source>
      <translation>“{key}”必须是方括号中的列表。</translation>
    </message>
    <message>
      <source>'{key}' must be a list of one or more tables.</source>
      <translation>“{key}”必须是由一个或多个表组成的列表。</translation>
    </message>
    <message>
      <source>'{key}' must be a section, as in [{key}].</source>
      <translation>“{key}”必须是一个节，写作 [{key}]。</translation>
    </message>
    <message>
      <source>'{key}' must be a whole number.</source>
      <translation>“{key}”必须是整数。</translation>
    </message>
    <message>
      <source>'{key}' must be text in quotes.</source>
      <translation>“{key}”必须是带引号的文本。</translation>
    </message>
    <message>
      <source>'{key}' must be true or false.</source>
      <translation>“{key}”必须是 true 或 false。</translation>
    </message>
    <message>
      <source>'{key}' must be true, or a range such as [0.8, 0.95].</source>
      <translation>“{key}”必须是 true，或 [0.8, 0.95] 这样的范围。</translation>
    </message>
    <message>
      <source>'{mark}' cannot separate columns.</source>
      <translation>“{mark}”不能用作列分隔符。</translation>
    </message>
    <message>
      <source>'{name}' has two different start weights.</source>
      <translation>“{name}”有两个不同的起点权重。</translation>
    </message>
    <message>
      <source>'{name}' is not a name that Python allows.</source>
      <translation>“{name}”不是 Python 允许的名称。</translation>
    </message>
    <message>
      <source>'{name}' is not one of the listed names.</source>
      <translation>“{name}”不在已列出的名称中。</translation>
    </message>
    <message>
      <source>'{name}' was passed over. {problem}</source>
      <translation>已跳过“{name}”。{problem}</translation>
    </message>
    <message>
      <source>'{state}' already has the action '{action}'.</source>
      <translation>“{state}”已经有动作“{action}”了。</translation>
    </message>
    <message>
      <source>'{state}' needs one value on each axis.</source>
      <translation>“{state}”在每个坐标轴上都需要恰好一个值。</translation>
    </message>
    <message>
      <source>'{student}' is not on the roster. It is not marked.</source>
      <translation>“{student}”不在名单上，未批改。</translation>
    </message>
    <message>
      <source>'{text}' is more than one cell.</source>
      <translation>“{text}”不止一个格子。</translation>
    </message>
    <message>
      <source>'{text}' is not a cell. Write row,col, as in 2,5.</source>
      <translation>“{text}”不是格子。请写成 行,列，如 2,5。</translation>
    </message>
    <message>
      <source>'{text}' is not a number.</source>
      <translation>“{text}”不是数字。</translation>
    </message>
    <message>
      <source>'{typed}' could not be read, and has no points.</source>
      <translation>无法识别“{typed}”，不得分。</translation>
    </message>
    <message>
      <source>'{typed}' was taken for {student}.</source>
      <translation>已把“{typed}”当作 {student}。</translation>
    </message>
    <message>
      <source>'{word}' is given twice.</source>
      <translation>“{word}”出现了两次。</translation>
    </message>
    <message>
      <source>'{word}' is no keyword of this format.</source>
      <translation>“{word}”不是这种格式的关键字。</translation>
    </message>
    <message>
      <source>'{word}' must be given, as one whole number above 0.</source>
      <translation>须给出“{word}”，其值为一个大于 0 的整数。</translation>
    </message>
    <message>
      <source>'{word}:' must come first, with a count or names.</source>
      <translation>须先写“{word}:”，后跟数量或名称。</translation>
    </message>
    <message>
      <source>(In {setting}, with the seed {seed}.)</source>
      <translation>（出现在 {setting}，种子为 {seed}。）</translation>
    </message>
    <message>
      <source>(computing…)</source>
      <translation>（计算中…）</translation>
    </message>
    <message>
      <source>({row},{col}) is a wall.</source>
      <translation>({row},{col}) 是墙。</translation>
    </message>
    <message>
      <source>({row},{col}) is off the map, which is {rows} x {cols}. Rows and columns count from 0.</source>
      <translation>({row},{col}) 在 {rows} × {cols} 的地图之外。行和列从 0 数起。</translation>
    </message>
    <message>
      <source>({row},{col}) is under [{section}], which is only for these cells: {kinds}.</source>
      <translation>({row},{col}) 列在 [{section}] 之下，但这一节只适用于这些格子：{kinds}。</translation>
    </message>
    <message>
      <source>({text}) is off the map, whose rows are 0 to {row} and columns 0 to {col}.</source>
      <translation>({text}) 在地图之外：行为 0 到 {row}，列为 0 到 {col}。</translation>
    </message>
    <message>
      <source>**Stars** make bold. LaTeX goes in $…$, or on a line of its own in $$…$$.</source>
      <translation>**星号**表示粗体。LaTeX 公式写在 $…$ 中，独占一行的写在 $$…$$ 中。</translation>
    </message>
    <message>
      <source>--out must end in .png, .svg, .pdf or .gif: {path}</source>
      <translation>--out 必须以 .png、.svg、.pdf 或 .gif 结尾：{path}</translation>
    </message>
    <message>
      <source>--scheduler needs Dask: pip install 'gridstudio[dask]'</source>
      <translation>--scheduler 需要 Dask：pip install 'gridstudio[dask]'</translation>
    </message>
    <message>
      <source>--set takes NAME=VALUE, not '{text}'.</source>
      <translation>--set 的格式是 NAME=VALUE，而不是“{text}”。</translation>
    </message>
    <message>
      <source>0 was read as floor and 1 as wall.</source>
      <translation>已将 0 读作空地，1 读作墙。</translation>
    </message>
    <message>
      <source>1 is the next one.</source>
      <translation>1 表示下一次。</translation>
    </message>
    <message>
      <source>1/n, for each entry</source>
      <translation>1/n，按表项计</translation>
    </message>
    <message>
      <source>A CSV or xlsx file with the column student, and perhaps name.</source>
      <translation>含“学号”或 student 列的 CSV 或 xlsx 文件，也可以有姓名列。</translation>
    </message>
    <message>
      <source>A Moving AI map begins with the lines type, height, width and map.</source>
      <translation>Moving AI 地图应以 type、height、width 和 map 四行开头。</translation>
    </message>
    <message>
      <source>A TD error is above</source>
      <translation>TD 误差大于</translation>
    </message>
    <message>
      <source>A bare MDP has no cells or names. Give the world itself for this.</source>
      <translation>单独的 MDP 没有格子和名称。请给出世界本身。</translation>
    </message>
    <message>
      <source>A begins as this times the identity. The larger, the calmer the first steps.</source>
      <translation>A 的初值是单位矩阵乘以此数。越大，最初几步越平稳。</translation>
    </message>
    <message>
      <source>A bracket is misplaced: α does not multiply the next value.</source>
      <translation>括号位置不对：下一个价值没有乘以 α。</translation>
    </message>
    <message>
      <source>A bracket is misplaced: α does not multiply the reward.</source>
      <translation>括号位置不对：奖励没有乘以 α。</translation>
    </message>
    <message>
      <source>A bracket is misplaced: γ also multiplies the old entry.</source>
      <translation>括号位置不对：γ 也乘到了旧表项上。</translation>
    </message>
    <message>
      <source>A bracket is misplaced: γ multiplies the whole error, not the next value alone.</source>
      <translation>括号位置不对：γ 乘的是整个误差，而不只是下一个价值。</translation>
    </message>
    <message>
      <source>A bracket is missing: α multiplies the reward alone.</source>
      <translation>缺少括号：α 只乘了奖励。</translation>
    </message>
    <message>
      <source>A bracket is never closed.</source>
      <translation>有一个括号没有闭合。</translation>
    </message>
    <message>
      <source>A built-in learner does learn this world, so look at the code's update.</source>
      <translation>内置的学习者能学会这个世界，所以请检查代码里的更新。</translation>
    </message>
    <message>
      <source>A cell as row,column, or the name of a state.</source>
      <translation>格子写成“行,列”，或者写状态的名称。</translation>
    </message>
    <message>
      <source>A cell has been given a reward of its own, which the task forbids.</source>
      <translation>有格子被单独设置了奖励，这项任务不允许。</translation>
    </message>
    <message>
      <source>A cell under [teleports] must be floor ('.') in the map.</source>
      <translation>[teleports] 下的格子在地图中必须是空地（“.”）。</translation>
    </message>
    <message>
      <source>A choice: the highest wins</source>
      <translation>选择题：最大者正确</translation>
    </message>
    <message>
      <source>A choice: the lowest wins</source>
      <translation>选择题：最小者正确</translation>
    </message>
    <message>
      <source>A choice: the nearest wins</source>
      <translation>选择题：最接近者正确</translation>
    </message>
    <message>
      <source>A condition is not met.</source>
      <translation>有条件没有满足。</translation>
    </message>
    <message>
      <source>A constant</source>
      <translation>常数</translation>
    </message>
    <message>
      <source>A constant learning rate leaves noise that can swap actions of nearly equal worth. Let it decay to settle them.</source>
      <translation>恒定的学习率会留下噪声，可能使价值相近的动作互换。让学习率衰减即可稳定下来。</translation>
    </message>
    <message>
      <source>A constant rate keeps adapting; a falling one lets the entries settle.</source>
      <translation>恒定的学习率能持续适应；递减的学习率能让表项收敛。</translation>
    </message>
    <message>
      <source>A copy of the file goes into your answer.</source>
      <translation>文件的副本会放进你的答案里。</translation>
    </message>
    <message>
      <source>A correct learner looks so until it first finds a reward: explore more, and break ties at random, since np.argmax always takes the first action. If it has found one, see that the table holds floats and that the last step's reward is counted.</source>
      <translation>正确的学习者在第一次得到奖励之前也是这样：请多探索，并在并列时随机选择，因为 np.argmax 总是取第一个动作。如果它已经得到过奖励，请确认表是浮点型的，并且计入了最后一步的奖励。</translation>
    </message>
    <message>
      <source>A corridor that pays 1 at its right end only, so a cell's value is the chance of leaving there (Sutton &amp; Barto, Example 6.2).</source>
      <translation>一条只在右端奖励 1 的走廊，因此每格的价值就是从右端离开的概率（Sutton &amp; Barto，例 6.2）。</translation>
    </message>
    <message>
      <source>A critic learns values, and its TD error makes each action more or less likely.</source>
      <translation>评论家学习价值，用它的时序差分误差调整各动作的概率。</translation>
    </message>
    <message>
      <source>A crosswind lifts the agent past the goal, so the quickest way in is from behind (Sutton &amp; Barto, Example 6.5).</source>
      <translation>侧风会把智能体吹过终点，最快的路是从背后绕进去（Sutton &amp; Barto，例 6.5）。</translation>
    </message>
    <message>
      <source>A day's mean at that site. The number is Poisson.</source>
      <translation>该租车点每天的均值。数量服从泊松分布。</translation>
    </message>
    <message>
      <source>A diagonal step pays the step reward times this.</source>
      <translation>斜走一步的奖励为每步奖励乘以此值。</translation>
    </message>
    <message>
      <source>A dict needs a key, a colon and a value for each entry.</source>
      <translation>字典的每一项都需要键、冒号和值。</translation>
    </message>
    <message>
      <source>A door is a wall until the agent holds a key of its colour.</source>
      <translation>在智能体拿到同色的钥匙之前，门就是一堵墙。</translation>
    </message>
    <message>
      <source>A fact is a number that the engine works out, for this page's texts to quote.</source>
      <translation>引用值是由程序算出的数，可以写进这一页的文字里。</translation>
    </message>
    <message>
      <source>A fall sends the agent back to the start.</source>
      <translation>坠崖后智能体回到起点。</translation>
    </message>
    <message>
      <source>A fire takes the forest to age 0.</source>
      <translation>火灾使林龄回到 0。</translation>
    </message>
    <message>
      <source>A first course in reinforcement learning. Done: {done} of {count}.</source>
      <translation>强化学习入门课程。共 {count} 课，已完成 {done} 课。</translation>
    </message>
    <message>
      <source>A fit would have {count:,} weights; the limit is {limit:,}.</source>
      <translation>拟合将有 {count:,} 个权重；上限是 {limit:,}。</translation>
    </message>
    <message>
      <source>A flower pays when it is picked.</source>
      <translation>摘到花可获得奖励。</translation>
    </message>
    <message>
      <source>A folder, a zip, or a form's table</source>
      <translation>文件夹、zip 或问卷导出的表格</translation>
    </message>
    <message>
      <source>A function for {name} takes nothing, a state, or a state and action.</source>
      <translation>用作 {name} 的函数可以不带参数，或以状态、或以状态和动作为参数。</translation>
    </message>
    <message>
      <source>A goal pays its reward and ends the episode.</source>
      <translation>到达终点获得奖励，回合结束。</translation>
    </message>
    <message>
      <source>A greedy learner sticks with a worse arm, and a little exploring finds the best.</source>
      <translation>贪心的学习者守着较差的臂，稍加探索就能找到最好的。</translation>
    </message>
    <message>
      <source>A grid and a table MDP cannot take each other's rules.</source>
      <translation>网格世界和表格 MDP 的规则不能混用。</translation>
    </message>
    <message>
      <source>A has the largest draw</source>
      <translation>选择抽样值最大的 A</translation>
    </message>
    <message>
      <source>A high start is optimistic: whatever is untried looks best, so it gets tried.</source>
      <translation>初始值高即为乐观：没试过的动作看起来最好，因而会被尝试。</translation>
    </message>
    <message>
      <source>A is random with the chance ε, or else has the largest Q</source>
      <translation>以概率 ε 随机选择 A，否则选择 Q 最大的</translation>
    </message>
    <message>
      <source>A is untried, or else has the largest Q(a) + c √(ln t / N(a))</source>
      <translation>选择没试过的 A，否则选择 Q(a) + c √(ln t / N(a)) 最大的</translation>
    </message>
    <message>
      <source>A key opens the doors of its colour until the episode ends.</source>
      <translation>钥匙能打开同色的门，直到回合结束。</translation>
    </message>
    <message>
      <source>A learner whose policy is not optimal by then gives up.</source>
      <translation>到此时策略仍非最优的学习算法即放弃。</translation>
    </message>
    <message>
      <source>A legend is written as in F=goal,2=start, not '{text}'.</source>
      <translation>图例应写成 F=goal,2=start 的形式，而不是“{text}”。</translation>
    </message>
    <message>
      <source>A lesson holds no code, so choose a built-in algorithm for its page.</source>
      <translation>课程文件不含代码，请为这一页选择内置算法。</translation>
    </message>
    <message>
      <source>A lesson holds no policy file. Paint the policy's arrows instead.</source>
      <translation>课程文件不含策略文件，请改用箭头把策略画出来。</translation>
    </message>
    <message>
      <source>A log needs a learner that moves, and not a planner.</source>
      <translation>日志需要一个会移动的学习者，不能是规划算法。</translation>
    </message>
    <message>
      <source>A longer walk, whose ends pay -1 and 1. Waiting for about four rewards learns faster than waiting for one, or for all (Sutton &amp; Barto, Example 7.1).</source>
      <translation>更长的随机游走，两端的奖励分别为 -1 和 1。等待约四步奖励，比只等一步或等到回合结束学得都快（Sutton &amp; Barto，例 7.1）。</translation>
    </message>
    <message>
      <source>A loop pays more than the goal, so a correct learner will not head for the goal. From {start}, circling through {places} is worth {loop}, and a shortest route to the goal is worth {goal}.</source>
      <translation>绕圈比到达终点更划算，因此正确的学习者不会走向终点。从 {start} 出发，绕 {places} 循环的价值为 {loop}，而走最短路线到终点的价值为 {goal}。</translation>
    </message>
    <message>
      <source>A map</source>
      <translation>地图</translation>
    </message>
    <message>
      <source>A map is exported to a .txt or .csv file, not '{path}'.</source>
      <translation>地图只能导出为 .txt 或 .csv 文件，不能是“{path}”。</translation>
    </message>
    <message>
      <source>A map must be one list of rows.</source>
      <translation>地图须是一个由各行组成的列表。</translation>
    </message>
    <message>
      <source>A move goes from 1 to this many states, each as likely.</source>
      <translation>每一步跳过 1 到这么多个状态，概率相同。</translation>
    </message>
    <message>
      <source>A name cannot be empty.</source>
      <translation>名称不能为空。</translation>
    </message>
    <message>
      <source>A network has no fixed features. Choose others for this.</source>
      <translation>神经网络没有固定的特征。请为此选择其他特征。</translation>
    </message>
    <message>
      <source>A network's best fit cannot be worked out.</source>
      <translation>网络的最佳拟合无法算出。</translation>
    </message>
    <message>
      <source>A next value is added after the episode has ended; a terminal is worth 0.</source>
      <translation>回合结束后仍加上了下一个价值；终止状态的价值是 0。</translation>
    </message>
    <message>
      <source>A number</source>
      <translation>填一个数</translation>
    </message>
    <message>
      <source>A number that the quantity is held against.</source>
      <translation>用来与所求的量比较的数。</translation>
    </message>
    <message>
      <source>A one-way cell cannot be entered or left against its arrow.</source>
      <translation>不能逆着箭头进入或离开单向格。</translation>
    </message>
    <message>
      <source>A page can have at most {count} learners.</source>
      <translation>一页最多有 {count} 个学习者。</translation>
    </message>
    <message>
      <source>A page with a 'task' has no '{key}'.</source>
      <translation>有“task”的页不能有“{key}”。</translation>
    </message>
    <message>
      <source>A parameter cannot be called '{name}'.</source>
      <translation>参数不能命名为“{name}”。</translation>
    </message>
    <message>
      <source>A parameter of your rule.</source>
      <translation>你的规则的一个参数。</translation>
    </message>
    <message>
      <source>A picture's name must end in .png, .svg or .pdf: {path}</source>
      <translation>图片的文件名必须以 .png、.svg 或 .pdf 结尾：{path}</translation>
    </message>
    <message>
      <source>A pit ends the episode, at a cost.</source>
      <translation>掉进陷阱会受罚，回合结束。</translation>
    </message>
    <message>
      <source>A planner plays no episodes: set the length to Until optimal.</source>
      <translation>规划算法不运行回合：请把长度设为“直到最优”。</translation>
    </message>
    <message>
      <source>A planner's last three sweeps; or the values with different flowers or keys.</source>
      <translation>规划器最近的三轮扫描；或持有不同的花或钥匙时的价值。</translation>
    </message>
    <message>
      <source>A policy</source>
      <translation>一个策略</translation>
    </message>
    <message>
      <source>A policy here needs {states} rows of {actions} probabilities.</source>
      <translation>这里的策略需要 {states} 行，每行 {actions} 个概率。</translation>
    </message>
    <message>
      <source>A policy needs the header row,col,actions, or else to be a grid of {rows} x {cols} actions, a list of {states:,}, or {states:,} x {actions} probabilities.</source>
      <translation>策略需要表头 row,col,actions；否则须是 {rows} x {cols} 的动作网格、含 {states:,} 个动作的列表，或 {states:,} x {actions} 的概率表。</translation>
    </message>
    <message>
      <source>A policy needs the header state,actions, or else to be a list of {states:,} actions, or {states:,} x {actions} probabilities.</source>
      <translation>策略需要表头 state,actions；否则须是含 {states:,} 个动作的列表，或 {states:,} x {actions} 的概率表。</translation>
    </message>
    <message>
      <source>A position is [x, y], each from 0 to 1.</source>
      <translation>位置写作 [x, y]，两个数都在 0 到 1 之间。</translation>
    </message>
    <message>
      <source>A probability must be from 0 to 1.</source>
      <translation>概率必须在 0 到 1 之间。</translation>
    </message>
    <message>
      <source>A project has at most {limit} learners.</source>
      <translation>一个项目最多有 {limit} 个学习者。</translation>
    </message>
    <message>
      <source>A race has scores, and no curves: see results, or to_frame.</source>
      <translation>竞赛只有得分，没有曲线：请查看 results 或 to_frame。</translation>
    </message>
    <message>
      <source>A recorded run has its own world, algorithm and parameters.</source>
      <translation>已记录的运行自带世界、算法和参数。</translation>
    </message>
    <message>
      <source>A recorded run is drawn as it is. To go on with it, use train.</source>
      <translation>已记录的运行按原样绘制。要继续运行，请使用 train。</translation>
    </message>
    <message>
      <source>A reward must be within ±{limit:g}.</source>
      <translation>奖励必须在 ±{limit:g} 以内。</translation>
    </message>
    <message>
      <source>A roster can have at most {most:,} students.</source>
      <translation>名单最多可有 {most:,} 名学生。</translation>
    </message>
    <message>
      <source>A row for each state, and a column for each action.</source>
      <translation>每个状态一行，每个动作一列。</translation>
    </message>
    <message>
      <source>A row for each way that an action can turn out.</source>
      <translation>动作的每种可能结果各占一行。</translation>
    </message>
    <message>
      <source>A rule is a function that is written with def.</source>
      <translation>规则必须是用 def 定义的函数。</translation>
    </message>
    <message>
      <source>A rule may have at most {count} further tables.</source>
      <translation>一条规则最多可以另有 {count} 张表格。</translation>
    </message>
    <message>
      <source>A rule takes q or v, the table that it learns.</source>
      <translation>规则必须接受 q 或 v，即它所学习的表格。</translation>
    </message>
    <message>
      <source>A rule takes q or v. Declare the other as v=gridstudio.table('states').</source>
      <translation>规则只能接受 q 或 v 之一。另一个请声明为 v=gridstudio.table('states')。</translation>
    </message>
    <message>
      <source>A rule that learns v takes neither a2 nor pi.</source>
      <translation>学习 v 的规则不能接受 a2 或 pi。</translation>
    </message>
    <message>
      <source>A rule with its own way of choosing cannot take pi.</source>
      <translation>自行选择动作的规则不能接受 pi。</translation>
    </message>
    <message>
      <source>A run of your own agent cannot be saved. Export its tables instead.</source>
      <translation>你自己的智能体的运行无法保存。请改为导出其表格。</translation>
    </message>
    <message>
      <source>A saved run goes on in its own world, which takes no options.</source>
      <translation>已保存的运行在自己的世界中继续，不接受选项。</translation>
    </message>
    <message>
      <source>A search does not drain a low battery.</source>
      <translation>低电量时搜索而未耗尽电量的概率。</translation>
    </message>
    <message>
      <source>A search leaves the battery high.</source>
      <translation>搜索后电量仍然高的概率。</translation>
    </message>
    <message>
      <source>A sentence for the list of lessons.</source>
      <translation>显示在课程列表中的一句话。</translation>
    </message>
    <message>
      <source>A shortcut opens at step 3000, and only the curious learner finds it.</source>
      <translation>第 3000 步出现捷径，只有好奇的学习者能找到。</translation>
    </message>
    <message>
      <source>A size is ROWSxCOLS, such as 21x31, not '{text}'.</source>
      <translation>尺寸应写作 行数x列数，如 21x31，而不是“{text}”。</translation>
    </message>
    <message>
      <source>A slice is chosen by {axes}, and not by '{name}'.</source>
      <translation>切片由 {axes} 选定，而不是“{name}”。</translation>
    </message>
    <message>
      <source>A slippery floor makes the long way round the safer bet (Russell &amp; Norvig, Artificial Intelligence: A Modern Approach, 4th edition).</source>
      <translation>地面湿滑，绕远路反而更稳妥（Russell &amp; Norvig，《人工智能：现代方法》第 4 版）。</translation>
    </message>
    <message>
      <source>A spreadsheet has cut an id down to {id}. Give the column the format Text, and fill it in again.</source>
      <translation>电子表格把一个学号截成了 {id}。请把该列设为“文本”格式，再重新填入。</translation>
    </message>
    <message>
      <source>A start and a goal need at least two cells.</source>
      <translation>起点和终点至少需要两个格子。</translation>
    </message>
    <message>
      <source>A start of weight 3 is chosen three times as often as one of weight 1.</source>
      <translation>权重为 3 的起点被选中的机会，是权重为 1 的三倍。</translation>
    </message>
    <message>
      <source>A start's weight must be from 0 to {most:g}.</source>
      <translation>起点的权重必须在 0 到 {most:g} 之间。</translation>
    </message>
    <message>
      <source>A starting value must be within ±{limit:g}.</source>
      <translation>初始值必须在 ±{limit:g} 以内。</translation>
    </message>
    <message>
      <source>A state is terminal, and drawn square, until you give it an action.</source>
      <translation>在你给它添加动作之前，状态是终止状态，画成方形。</translation>
    </message>
    <message>
      <source>A state's coordinates are a list, with a value for each axis.</source>
      <translation>状态的坐标是一个列表，每个坐标轴对应一个值。</translation>
    </message>
    <message>
      <source>A stored table of a parameter is damaged.</source>
      <translation>参数中保存的表已损坏。</translation>
    </message>
    <message>
      <source>A sure gain now, or a gamble on a larger one later.</source>
      <translation>现在稳拿一份奖励，或是赌一份之后更大的奖励。</translation>
    </message>
    <message>
      <source>A table MDP about dinner: a short-sighted agent keeps eating pork, and a far-sighted one earns its next helping (adapted from a Q-learning tutorial).</source>
      <translation>关于晚饭的表格 MDP：短视的智能体只顾吃肉，有远见的会去挣下一顿（改编自一篇 Q 学习教程）。</translation>
    </message>
    <message>
      <source>A table MDP has no map. Export it to a .csv file.</source>
      <translation>表格 MDP 没有地图。请导出为 .csv 文件。</translation>
    </message>
    <message>
      <source>A table MDP has no painted arrows. Use a policy.csv.</source>
      <translation>表格 MDP 没有画出的箭头。请使用 policy.csv。</translation>
    </message>
    <message>
      <source>A table MDP needs at least one transition.</source>
      <translation>表格 MDP 至少需要一个转移。</translation>
    </message>
    <message>
      <source>A table can hold any values exactly. Choose another representation.</source>
      <translation>表格可以精确保存任何价值。请选择其他表示方式。</translation>
    </message>
    <message>
      <source>A table with the column student</source>
      <translation>含“学号”或 student 列的表格</translation>
    </message>
    <message>
      <source>A table's axes are 'states', then 'actions', then a length; not {axes}.</source>
      <translation>表格的轴依次是 'states'、'actions' 和一个长度，不能是 {axes}。</translation>
    </message>
    <message>
      <source>A teleport aims at a wall, so an agent that enters it never leaves: {places}.</source>
      <translation>传送门通向墙，智能体进去后就再也出不来：{places}。</translation>
    </message>
    <message>
      <source>A teleport cannot lead into a wall.</source>
      <translation>传送门不能通向墙。</translation>
    </message>
    <message>
      <source>A teleport needs a target under [teleports].</source>
      <translation>传送门需要在 [teleports] 下给出目的地。</translation>
    </message>
    <message>
      <source>A terminal bootstraps: your target adds a next value after the episode has ended. On the last step the target is the reward alone.</source>
      <translation>在终止状态做了自举：回合结束后，你的目标仍加上了下一状态的价值。最后一步的目标应当只有奖励。</translation>
    </message>
    <message>
      <source>A terminal state has no action. Draw a transition from it, and it goes on.</source>
      <translation>终止状态没有动作。从它画出一个转移，它就不再是终止状态。</translation>
    </message>
    <message>
      <source>A title may have {most} characters.</source>
      <translation>标题最多 {most} 个字符。</translation>
    </message>
    <message>
      <source>A tool that the page offers.</source>
      <translation>这一页提供的工具。</translation>
    </message>
    <message>
      <source>A trace this faint is dropped, so that a step does not visit the whole table.</source>
      <translation>小于此值的资格迹会被丢弃，免得每一步都遍历整张表。</translation>
    </message>
    <message>
      <source>A transition is [state, action, next state, probability, reward].</source>
      <translation>一条转移应写成 [状态, 动作, 下一状态, 概率, 奖励]。</translation>
    </message>
    <message>
      <source>A transition is: state, action, next state, reward, probability.</source>
      <translation>一条转移依次为：状态、动作、下一状态、奖励、概率。</translation>
    </message>
    <message>
      <source>A truncated episode is taken to have ended. Its last update must still use the next value: test terminated alone there.</source>
      <translation>被截断的回合被当成了已终止。它的最后一次更新仍须使用下一个价值：那里只应判断 terminated。</translation>
    </message>
    <message>
      <source>A typical one earns {value}; the best earns {best}.</source>
      <translation>典型的一次得到 {value}；最优为 {best}。</translation>
    </message>
    <message>
      <source>A typical one is {share:.0%} off.</source>
      <translation>典型的一次偏差 {share:.0%}。</translation>
    </message>
    <message>
      <source>A wall blocks the way.</source>
      <translation>墙会挡住去路。</translation>
    </message>
    <message>
      <source>A wall names an axis, and the position that it comes after.</source>
      <translation>墙需要指明一个坐标轴，以及它紧随其后的位置。</translation>
    </message>
    <message>
      <source>A was read as the start and B as the goal.</source>
      <translation>已将 A 读作起点，B 读作终点。</translation>
    </message>
    <message>
      <source>A wider lake, where a learner can slide about for a long time before its first reward (Gymnasium's FrozenLake8x8).</source>
      <translation>更大的冰湖，学习者可能滑上很久才得到第一个奖励（Gymnasium 的 FrozenLake8x8）。</translation>
    </message>
    <message>
      <source>A worksheet's name must end in .pdf: {path}</source>
      <translation>练习卷的文件名必须以 .pdf 结尾：{path}</translation>
    </message>
    <message>
      <source>A world</source>
      <translation>世界</translation>
    </message>
    <message>
      <source>A world file must begin with 'format = {ours}'.</source>
      <translation>世界文件必须以“format = {ours}”开头。</translation>
    </message>
    <message>
      <source>A world needs at least one row and one column.</source>
      <translation>世界至少要有一行一列。</translation>
    </message>
    <message>
      <source>A world that changes on a schedule has no one optimum to race to.</source>
      <translation>按计划变化的世界没有唯一的最优解，无法竞赛。</translation>
    </message>
    <message>
      <source>A* is the best action at S′</source>
      <translation>A* 是 S′ 处最好的动作</translation>
    </message>
    <message>
      <source>A* is the best action at S′ by Q</source>
      <translation>A* 是按 Q 在 S′ 处最好的动作</translation>
    </message>
    <message>
      <source>A* is the best action at S′ by Q₁</source>
      <translation>A* 是 Q₁ 在 S′ 处最好的动作</translation>
    </message>
    <message>
      <source>A4 sheet</source>
      <translation>A4 纸</translation>
    </message>
    <message>
      <source>About Grid Studio</source>
      <translation>关于 Grid Studio</translation>
    </message>
    <message>
      <source>About how far one update can move each weight of the network.</source>
      <translation>一次更新大约能使网络的每个权重移动多远。</translation>
    </message>
    <message>
      <source>About how many cells a room measures across.</source>
      <translation>房间大约有几格宽。</translation>
    </message>
    <message>
      <source>Accumulating</source>
      <translation>累积迹</translation>
    </message>
    <message>
      <source>Accumulating traces can multiply α many times over.</source>
      <translation>累积迹可能把 α 放大许多倍。</translation>
    </message>
    <message>
      <source>Action</source>
      <translation>动作</translation>
    </message>
    <message>
      <source>Action order</source>
      <translation>动作顺序</translation>
    </message>
    <message>
      <source>Actions</source>
      <translation>动作</translation>
    </message>
    <message>
      <source>Actions in B</source>
      <translation>B 中的动作数</translation>
    </message>
    <message>
      <source>Actions in order, with commas between them: {names}</source>
      <translation>按顺序写出动作，用逗号分隔：{names}</translation>
    </message>
    <message>
      <source>Actions that tie count as equally likely.</source>
      <translation>并列的动作按等概率计算。</translation>
    </message>
    <message>
      <source>Actor–critic</source>
      <translation>演员-评论家</translation>
    </message>
    <message>
      <source>Adam takes one step down the loss L.</source>
      <translation>Adam 沿损失 L 下降的方向走一步。</translation>
    </message>
    <message>
      <source>Adam's rate η</source>
      <translation>Adam 学习率 η</translation>
    </message>
    <message>
      <source>Add --out DIR: those options shape the plots that are written there.</source>
      <translation>请加上 --out DIR：这些选项用于写到那里的图表。</translation>
    </message>
    <message>
      <source>Add a choice</source>
      <translation>添加选项</translation>
    </message>
    <message>
      <source>Add a condition</source>
      <translation>添加条件</translation>
    </message>
    <message>
      <source>Add a copy of this page.</source>
      <translation>添加这一页的副本。</translation>
    </message>
    <message>
      <source>Add a fact</source>
      <translation>添加引用值</translation>
    </message>
    <message>
      <source>Add a file…</source>
      <translation>添加文件…</translation>
    </message>
    <message>
      <source>Add a node, and roll out from it at random</source>
      <translation>添加一个节点，从它随机推演</translation>
    </message>
    <message>
      <source>Add a rival on this world</source>
      <translation>在当前世界添加对手</translation>
    </message>
    <message>
      <source>Add a row</source>
      <translation>添加行</translation>
    </message>
    <message>
      <source>Add a row below the current one.</source>
      <translation>在当前行下方添加一行。</translation>
    </message>
    <message>
      <source>Add a state</source>
      <translation>添加状态</translation>
    </message>
    <message>
      <source>Add a state here.</source>
      <translation>在这里添加一个状态。</translation>
    </message>
    <message>
      <source>Add a state to a table MDP. A double click on its graph does so too.</source>
      <translation>给表格 MDP 添加一个状态。在图上双击也可以。</translation>
    </message>
    <message>
      <source>Add a state…</source>
      <translation>添加状态…</translation>
    </message>
    <message>
      <source>Add a transition</source>
      <translation>添加转移</translation>
    </message>
    <message>
      <source>Add a transition…</source>
      <translation>添加转移…</translation>
    </message>
    <message>
      <source>Add a world to the experiment</source>
      <translation>向实验添加世界</translation>
    </message>
    <message>
      <source>Add an arrow to a table MDP. Dragging the + of a state does so too.</source>
      <translation>给表格 MDP 添加一个箭头。拖动状态上的 + 也可以。</translation>
    </message>
    <message>
      <source>Add an outcome</source>
      <translation>添加结果</translation>
    </message>
    <message>
      <source>Add another way that the action can turn out.</source>
      <translation>为这个动作再添加一种可能的结果。</translation>
    </message>
    <message>
      <source>Add as a page</source>
      <translation>添加为一页</translation>
    </message>
    <message>
      <source>Add each unsettled state that leads there, with:</source>
      <translation>加入通向那里的每个未确定状态，并令：</translation>
    </message>
    <message>
      <source>Add or remove rows and columns.</source>
      <translation>增减行和列。</translation>
    </message>
    <message>
      <source>Add the step to the batch</source>
      <translation>把这一步加入批量</translation>
    </message>
    <message>
      <source>Add the step to the batch, which has N(S) steps from S</source>
      <translation>把这一步加入批量，其中有 N(S) 步从 S 出发</translation>
    </message>
    <message>
      <source>Advice</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>Advice would give the answer away. Answer first.</source>
      <translation>建议会泄露答案。请先作答。</translation>
    </message>
    <message>
      <source>After 1000 steps the short way is walled up and a longer one opens (Sutton &amp; Barto, Figure 8.4).</source>
      <translation>1000 步后近路被堵死，同时打开一条远路（Sutton &amp; Barto，图 8.4）。</translation>
    </message>
    <message>
      <source>After 3000 steps a shortcut opens, which only a curious learner notices (Sutton &amp; Barto, Figure 8.5).</source>
      <translation>3000 步后出现一条捷径，只有好奇的学习者才会发现（Sutton &amp; Barto，图 8.5）。</translation>
    </message>
    <message>
      <source>After each episode, learns from all episodes so far until the values settle.</source>
      <translation>每个回合之后，反复学习迄今所有回合，直到价值稳定。</translation>
    </message>
    <message>
      <source>After each episode, makes the actions that led to good returns more likely.</source>
      <translation>每个回合结束后，提高带来高回报的动作的概率。</translation>
    </message>
    <message>
      <source>After episodes</source>
      <translation>运行回合数</translation>
    </message>
    <message>
      <source>After steps</source>
      <translation>运行步数</translation>
    </message>
    <message>
      <source>After sweeps</source>
      <translation>扫描轮数</translation>
    </message>
    <message>
      <source>After {count:,} episodes</source>
      <translation>{count:,} 个回合之后</translation>
    </message>
    <message>
      <source>Against</source>
      <translation>横轴</translation>
    </message>
    <message>
      <source>Algorithm</source>
      <translation>算法</translation>
    </message>
    <message>
      <source>Algorithms</source>
      <translation>算法</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>All must hold.</source>
      <translation>所有条件都必须满足。</translation>
    </message>
    <message>
      <source>All panes</source>
      <translation>全部窗格</translation>
    </message>
    <message>
      <source>Allow moves in four directions</source>
      <translation>允许四方向移动</translation>
    </message>
    <message>
      <source>Allow the rule's code to run first.</source>
      <translation>请先允许运行该规则的代码。</translation>
    </message>
    <message>
      <source>Allow this code to run</source>
      <translation>允许运行这段代码</translation>
    </message>
    <message>
      <source>Also measure</source>
      <translation>另外测量</translation>
    </message>
    <message>
      <source>Also moves the next state's value, and so stays stable where TD diverges.</source>
      <translation>同时调整下一状态的价值，因此在 TD 发散之处仍保持稳定。</translation>
    </message>
    <message>
      <source>Alt+click</source>
      <translation>Alt+点击</translation>
    </message>
    <message>
      <source>Among them are {cut:,} of the last {count:,}.</source>
      <translation>最近 {count:,} 个回合中就有 {cut:,} 个。</translation>
    </message>
    <message>
      <source>An action is a whole number from 0 to {most}, not {action!r}.</source>
      <translation>动作应是 0 到 {most} 的整数，而不是 {action!r}。</translation>
    </message>
    <message>
      <source>An agent is a class with act and learn methods, which {name} is not.</source>
      <translation>智能体应是带有 act 和 learn 方法的类，而 {name} 不是。</translation>
    </message>
    <message>
      <source>An agent that always takes what looks best goes round in circles at {place}, and its episode never ends.</source>
      <translation>总选看起来最好的动作，智能体就会在 {place} 兜圈子，回合永不结束。</translation>
    </message>
    <message>
      <source>An animation can show the world, values or q, but not progress.</source>
      <translation>动画可以显示世界、价值或 Q 值，不能显示进度。</translation>
    </message>
    <message>
      <source>An animation's name must end in .gif: {path}</source>
      <translation>动画的文件名必须以 .gif 结尾：{path}</translation>
    </message>
    <message>
      <source>An axis has a name, and a list of different numbers or words.</source>
      <translation>坐标轴需要一个名称，以及一列互不相同的数或词。</translation>
    </message>
    <message>
      <source>An earlier line already names one of these cells.</source>
      <translation>前面已有一行列出了其中某个格子。</translation>
    </message>
    <message>
      <source>An earlier run could not be kept. {problem}</source>
      <translation>未能保留先前的运行。{problem}</translation>
    </message>
    <message>
      <source>An encoding is a name, such as "gbk".</source>
      <translation>编码须是一个名称，例如 "gbk"。</translation>
    </message>
    <message>
      <source>An entry joins the queue only if its error is larger than this.</source>
      <translation>误差大于此值的表项才会入队。</translation>
    </message>
    <message>
      <source>An entry of the next state is subtracted from the target, not the old entry.</source>
      <translation>从目标中减去的是下一个状态的某个表项，而不是旧的表项。</translation>
    </message>
    <message>
      <source>An environment has no discount, and none was given, so gamma is 1.</source>
      <translation>环境本身没有折扣因子，又未另行指定，所以 gamma 取 1。</translation>
    </message>
    <message>
      <source>An episode cannot end if it starts here: {places}.</source>
      <translation>从这些地方开始的回合无法结束：{places}。</translation>
    </message>
    <message>
      <source>An episode ends</source>
      <translation>回合结束</translation>
    </message>
    <message>
      <source>An episode is cut short after this many steps. 0 means 100 for each state, kept between 10,000 and 1,000,000.</source>
      <translation>回合达到此步数即被截断。0 表示每个状态 100 步，总数限于 10,000 到 1,000,000。</translation>
    </message>
    <message>
      <source>An episode is cut short after {cap:,} steps, and the goal is {distance:,} steps away.</source>
      <translation>回合在 {cap:,} 步后被截断，而终点在 {distance:,} 步之外。</translation>
    </message>
    <message>
      <source>An episode's first update goes to a state other than the one that reset returned.</source>
      <translation>回合的第一次更新写到的状态不是 reset 返回的状态。</translation>
    </message>
    <message>
      <source>An episode's first update goes to the state in which the episode before it ended. Is the state that reset returns thrown away?</source>
      <translation>回合的第一次更新写到了上一回合结束时的状态。是不是丢弃了 reset 返回的状态？</translation>
    </message>
    <message>
      <source>An episode's last step changes nothing. Does the loop end before its update, or does the done mask take the reward away too?</source>
      <translation>回合的最后一步没有改变任何表项。循环是不是在更新之前就结束了，或者 done 掩码把奖励也去掉了？</translation>
    </message>
    <message>
      <source>An episode's last target is 0, where it should be the reward.</source>
      <translation>回合最后一步的目标是 0，而应当是奖励。</translation>
    </message>
    <message>
      <source>An exact solution</source>
      <translation>精确解</translation>
    </message>
    <message>
      <source>An exact solution has no setting '{name}'. Name an algorithm that has.</source>
      <translation>精确解没有“{name}”这项设置。请指定有此设置的算法。</translation>
    </message>
    <message>
      <source>An experiment may have at most {limit:,} worlds.</source>
      <translation>一个实验最多可有 {limit:,} 个世界。</translation>
    </message>
    <message>
      <source>An experiment may try at most {limit:,} settings.</source>
      <translation>一个实验最多尝试 {limit:,} 组配置。</translation>
    </message>
    <message>
      <source>An experiment of your own, or one from Sutton and Barto's book.</source>
      <translation>你自己的实验，或 Sutton 和 Barto 教材中的实验。</translation>
    </message>
    <message>
      <source>An id must have from 1 to {most} characters.</source>
      <translation>学号须有 1 到 {most} 个字符。</translation>
    </message>
    <message>
      <source>An untried action comes before any other.</source>
      <translation>没试过的动作最优先。</translation>
    </message>
    <message>
      <source>An update in the log is wrong.</source>
      <translation>日志中有一次更新是错的。</translation>
    </message>
    <message>
      <source>Anchor</source>
      <translation>锚点</translation>
    </message>
    <message>
      <source>And {count:,} more such notes.</source>
      <translation>另有 {count:,} 条同类提示。</translation>
    </message>
    <message>
      <source>Animate the run, from its beginning up to now.</source>
      <translation>把从开始到现在的运行做成动画。</translation>
    </message>
    <message>
      <source>Another</source>
      <translation>换一个</translation>
    </message>
    <message>
      <source>Another program has changed {name} since it was opened.</source>
      <translation>{name} 在打开之后被其他程序修改过。</translation>
    </message>
    <message>
      <source>Another program has changed {name} since you opened it.</source>
      <translation>{name} 在打开之后被其他程序修改过。</translation>
    </message>
    <message>
      <source>Another world is on show</source>
      <translation>现在显示的是另一个世界</translation>
    </message>
    <message>
      <source>Answer key</source>
      <translation>参考答案</translation>
    </message>
    <message>
      <source>Answer with the rules and parameters that the window has now.</source>
      <translation>以窗口中现在的规则和参数作答。</translation>
    </message>
    <message>
      <source>Answered: {done} of {count}.</source>
      <translation>已答 {done}/{count} 题。</translation>
    </message>
    <message>
      <source>Any more are sent away.</source>
      <translation>多出的车会被送走。</translation>
    </message>
    <message>
      <source>Any other way</source>
      <translation>任意其他方向</translation>
    </message>
    <message>
      <source>Applied</source>
      <translation>已应用</translation>
    </message>
    <message>
      <source>Apply</source>
      <translation>应用</translation>
    </message>
    <message>
      <source>Area in cells</source>
      <translation>面积（格）</translation>
    </message>
    <message>
      <source>Arms</source>
      <translation>臂数</translation>
    </message>
    <message>
      <source>Arrange the states</source>
      <translation>自动排列状态</translation>
    </message>
    <message>
      <source>Arrow keys</source>
      <translation>方向键</translation>
    </message>
    <message>
      <source>Arrows</source>
      <translation>箭头</translation>
    </message>
    <message>
      <source>Arrows: the actions that look best so far.</source>
      <translation>箭头：目前看来最好的动作。</translation>
    </message>
    <message>
      <source>As each episode ends, its length will be plotted here.</source>
      <translation>每个回合结束后，它的步数会画在这里。</translation>
    </message>
    <message>
      <source>As each episode ends, its return will be plotted here.</source>
      <translation>每个回合结束后，它的回报会画在这里。</translation>
    </message>
    <message>
      <source>As homework</source>
      <translation>作为作业</translation>
    </message>
    <message>
      <source>As in Grid Studio.</source>
      <translation>与 Grid Studio 相同。</translation>
    </message>
    <message>
      <source>As in Gymnasium's lakes.</source>
      <translation>与 Gymnasium 的冰湖相同。</translation>
    </message>
    <message>
      <source>As in the lesson</source>
      <translation>与整课相同</translation>
    </message>
    <message>
      <source>Ask for</source>
      <translation>题型</translation>
    </message>
    <message>
      <source>Ask the agent's act for {action} at {state}</source>
      <translation>调用智能体的 act，在 {state} 得到 {action}</translation>
    </message>
    <message>
      <source>Assignment</source>
      <translation>作业</translation>
    </message>
    <message>
      <source>Assumed noise σ</source>
      <translation>假定噪声 σ</translation>
    </message>
    <message>
      <source>At least</source>
      <translation>至少</translation>
    </message>
    <message>
      <source>At least one start needs a weight above 0.</source>
      <translation>至少要有一个起点的权重大于 0。</translation>
    </message>
    <message>
      <source>At most</source>
      <translation>至多</translation>
    </message>
    <message>
      <source>At right angles</source>
      <translation>两侧</translation>
    </message>
    <message>
      <source>At the start</source>
      <translation>开始时</translation>
    </message>
    <message>
      <source>At this gamma a random policy is worth as much as the best, to within 1e-6, so being optimal says little.</source>
      <translation>在这个 γ 下，随机策略与最优策略的价值相差不到 1e-6，因此“最优”说明不了什么。</translation>
    </message>
    <message>
      <source>At {state}, all actions look equally good so far.</source>
      <translation>到目前为止，{state} 的各个动作看起来一样好。</translation>
    </message>
    <message>
      <source>At γ = 1 the Bellman equation can have many solutions.</source>
      <translation>γ = 1 时，贝尔曼方程可能有多个解。</translation>
    </message>
    <message>
      <source>Auto</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Automatic speed</source>
      <translation>自动速度</translation>
    </message>
    <message>
      <source>Autosave failed, so save your work. {problem}</source>
      <translation>自动保存失败，请手动保存。{problem}</translation>
    </message>
    <message>
      <source>Average each run over so many episodes or steps. 1 is none.</source>
      <translation>把每次运行按这么多回合或步数取平均。1 表示不平滑。</translation>
    </message>
    <message>
      <source>Average over</source>
      <translation>求期望的策略</translation>
    </message>
    <message>
      <source>Average reward</source>
      <translation>平均奖励</translation>
    </message>
    <message>
      <source>Average reward over 1,000 steps</source>
      <translation>1,000 步的平均奖励</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>后退</translation>
    </message>
    <message>
      <source>Back to the latest step</source>
      <translation>回到最新的一步</translation>
    </message>
    <message>
      <source>Backup</source>
      <translation>更新次数</translation>
    </message>
    <message>
      <source>Backup diagram</source>
      <translation>回溯图</translation>
    </message>
    <message>
      <source>Backups</source>
      <translation>收敛更新</translation>
    </message>
    <message>
      <source>Backups to converge</source>
      <translation>收敛的更新次数</translation>
    </message>
    <message>
      <source>Baird's counterexample</source>
      <translation>Baird 反例</translation>
    </message>
    <message>
      <source>Bandit methods</source>
      <translation>赌博机方法</translation>
    </message>
    <message>
      <source>Bandit's seed</source>
      <translation>老虎机的种子</translation>
    </message>
    <message>
      <source>Baseline</source>
      <translation>基线</translation>
    </message>
    <message>
      <source>Batch Monte Carlo</source>
      <translation>批量蒙特卡洛</translation>
    </message>
    <message>
      <source>Batch TD(0)</source>
      <translation>批量 TD(0)</translation>
    </message>
    <message>
      <source>Batch size n</source>
      <translation>批量大小 n</translation>
    </message>
    <message>
      <source>Beat another</source>
      <translation>大于另一个量</translation>
    </message>
    <message>
      <source>Before each move, grows a tree of simulated futures toward the promising ones.</source>
      <translation>每走一步之前，朝有希望的方向扩展一棵模拟未来的树。</translation>
    </message>
    <message>
      <source>Begin a new run with this code (Ctrl+Enter).</source>
      <translation>用这段代码开始新的运行（Ctrl+Enter）。</translation>
    </message>
    <message>
      <source>Begin a world of named states and actions.</source>
      <translation>新建一个由命名的状态和动作组成的世界。</translation>
    </message>
    <message>
      <source>Begin after episodes</source>
      <translation>预先运行回合数</translation>
    </message>
    <message>
      <source>Begin after steps</source>
      <translation>预先运行步数</translation>
    </message>
    <message>
      <source>Begin after sweeps</source>
      <translation>预先扫描轮数</translation>
    </message>
    <message>
      <source>Begin again</source>
      <translation>重新开始</translation>
    </message>
    <message>
      <source>Begin again from the original. This text stays under Your rules.</source>
      <translation>从原算法重新开始。当前文本仍保留在“你的规则”中。</translation>
    </message>
    <message>
      <source>Begin again with the next seed, at full speed.</source>
      <translation>换下一个种子，全速重新开始。</translation>
    </message>
    <message>
      <source>Begin again with this change, at full speed. The present run goes to Earlier runs.</source>
      <translation>按此更改全速重新开始。当前的运行会存入“先前的运行”。</translation>
    </message>
    <message>
      <source>Begin an empty grid, or a graph of states.</source>
      <translation>新建一张空白网格，或一张状态图。</translation>
    </message>
    <message>
      <source>Begin at a start S</source>
      <translation>从起点 S 开始</translation>
    </message>
    <message>
      <source>Begin at any S, with any first action</source>
      <translation>从任意的 S 和任意的首个动作开始</translation>
    </message>
    <message>
      <source>Begin slowly enough to watch, and gather pace as the run goes on.</source>
      <translation>开始时慢到能看清，随后逐渐加快。</translation>
    </message>
    <message>
      <source>Begin this world.</source>
      <translation>创建这个世界。</translation>
    </message>
    <message>
      <source>Begin with an example</source>
      <translation>从示例开始</translation>
    </message>
    <message>
      <source>Begin with the random policy π</source>
      <translation>从随机策略 π 开始</translation>
    </message>
    <message>
      <source>Behaviour</source>
      <translation>行为策略</translation>
    </message>
    <message>
      <source>Best action</source>
      <translation>最佳动作</translation>
    </message>
    <message>
      <source>Best fit</source>
      <translation>最佳拟合</translation>
    </message>
    <message>
      <source>Best fit by its last layer</source>
      <translation>最后一层的最佳拟合</translation>
    </message>
    <message>
      <source>Best ε-greedy</source>
      <translation>最优的 ε-贪心</translation>
    </message>
    <message>
      <source>Blackjack</source>
      <translation>二十一点</translation>
    </message>
    <message>
      <source>Block width</source>
      <translation>块宽</translation>
    </message>
    <message>
      <source>Blocking maze</source>
      <translation>屏障迷宫</translation>
    </message>
    <message>
      <source>Blow a cell further.</source>
      <translation>多吹一格。</translation>
    </message>
    <message>
      <source>Blow a cell less far.</source>
      <translation>少吹一格。</translation>
    </message>
    <message>
      <source>Blue grains have landed on the shape.</source>
      <translation>蓝色的米粒落在图形上。</translation>
    </message>
    <message>
      <source>Both are discounted, with γ = {gamma}.</source>
      <translation>两者都按 γ = {gamma} 折扣。</translation>
    </message>
    <message>
      <source>Bottom</source>
      <translation>下</translation>
    </message>
    <message>
      <source>Bottom left</source>
      <translation>左下</translation>
    </message>
    <message>
      <source>Bottom right</source>
      <translation>右下</translation>
    </message>
    <message>
      <source>Braised pork</source>
      <translation>红烧肉</translation>
    </message>
    <message>
      <source>Brush</source>
      <translation>画笔</translation>
    </message>
    <message>
      <source>Buffer size</source>
      <translation>缓冲区大小</translation>
    </message>
    <message>
      <source>Bump reward</source>
      <translation>撞墙奖励</translation>
    </message>
    <message>
      <source>Button</source>
      <translation>按钮</translation>
    </message>
    <message>
      <source>By value</source>
      <translation>按价值</translation>
    </message>
    <message>
      <source>CSV file</source>
      <translation>CSV 文件</translation>
    </message>
    <message>
      <source>Call reset before step.</source>
      <translation>请先调用 reset，再调用 step。</translation>
    </message>
    <message>
      <source>Call the agent's learn with this step</source>
      <translation>用这一步调用智能体的 learn</translation>
    </message>
    <message>
      <source>Call the rule with this step</source>
      <translation>用这一步调用规则</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cannot reach a Dask scheduler at {address}: {why}</source>
      <translation>无法连接 {address} 处的 Dask 调度器：{why}</translation>
    </message>
    <message>
      <source>Cannot read {path}: {reason}.</source>
      <translation>无法读取 {path}：{reason}。</translation>
    </message>
    <message>
      <source>Cannot write in {folder}.</source>
      <translation>无法写入 {folder}。</translation>
    </message>
    <message>
      <source>Cannot write to standard output: {reason}.</source>
      <translation>无法写入标准输出：{reason}。</translation>
    </message>
    <message>
      <source>Cannot write {path}: {place} is not a folder that can be written to.</source>
      <translation>无法写入 {path}：{place} 不是可写的文件夹。</translation>
    </message>
    <message>
      <source>Cannot write {path}: {reason}.</source>
      <translation>无法写入 {path}：{reason}。</translation>
    </message>
    <message>
      <source>Cars at a site</source>
      <translation>每处的车辆上限</translation>
    </message>
    <message>
      <source>Caves</source>
      <translation>洞穴</translation>
    </message>
    <message>
      <source>Cells</source>
      <translation>格子</translation>
    </message>
    <message>
      <source>Cells are (row,column), counted from 0.</source>
      <translation>格子记作 (行,列)，从 0 数起。</translation>
    </message>
    <message>
      <source>Cells cut off: {count:,}. Teleports that lead to them become floor.</source>
      <translation>将裁掉 {count:,} 个格子。通向它们的传送门会变为空地。</translation>
    </message>
    <message>
      <source>Cells pay</source>
      <translation>奖励时机</translation>
    </message>
    <message>
      <source>Cells that are not floor</source>
      <translation>不是空地的格子数</translation>
    </message>
    <message>
      <source>Cells that are shut off from every start have no finite value at γ = 1: {places}.</source>
      <translation>γ = 1 时，与所有起点都不连通的格子价值不是有限值：{places}。</translation>
    </message>
    <message>
      <source>Central European</source>
      <translation>中欧</translation>
    </message>
    <message>
      <source>Chance</source>
      <translation>概率</translation>
    </message>
    <message>
      <source>Chance of ever ending</source>
      <translation>最终结束的概率</translation>
    </message>
    <message>
      <source>Chance of fire</source>
      <translation>火灾概率</translation>
    </message>
    <message>
      <source>Chance of heads</source>
      <translation>正面的概率</translation>
    </message>
    <message>
      <source>Change a copy of its code, and watch what that does.</source>
      <translation>修改它的代码副本，看看会有什么变化。</translation>
    </message>
    <message>
      <source>Change an action</source>
      <translation>修改动作</translation>
    </message>
    <message>
      <source>Change the language now.</source>
      <translation>立即切换语言。</translation>
    </message>
    <message>
      <source>Change this lesson. Of one from the course, you get a copy.</source>
      <translation>修改这一课。内置课程会以副本打开。</translation>
    </message>
    <message>
      <source>Change where this action leads, how likely each outcome is, and what it pays.</source>
      <translation>修改这个动作通向哪里，以及每个结果的概率和奖励。</translation>
    </message>
    <message>
      <source>Change {setting}</source>
      <translation>更改{setting}</translation>
    </message>
    <message>
      <source>Changed since it was applied.</source>
      <translation>应用之后又有改动。</translation>
    </message>
    <message>
      <source>Change…</source>
      <translation>修改…</translation>
    </message>
    <message>
      <source>Changing the language closes the experiment and clears its results.</source>
      <translation>切换语言会关闭实验并清除其结果。</translation>
    </message>
    <message>
      <source>Check</source>
      <translation>检查</translation>
    </message>
    <message>
      <source>Check again</source>
      <translation>重新核对</translation>
    </message>
    <message>
      <source>Check it against the exact one.</source>
      <translation>与精确值核对。</translation>
    </message>
    <message>
      <source>Check my table</source>
      <translation>核对我的表</translation>
    </message>
    <message>
      <source>Check my table: {name}</source>
      <translation>核对我的表：{name}</translation>
    </message>
    <message>
      <source>Check my table…</source>
      <translation>核对我的表…</translation>
    </message>
    <message>
      <source>Checking</source>
      <translation>正在检查</translation>
    </message>
    <message>
      <source>Checking your table</source>
      <translation>正在核对你的表</translation>
    </message>
    <message>
      <source>Checking {name}…</source>
      <translation>正在核对 {name}…</translation>
    </message>
    <message>
      <source>Choice {number}</source>
      <translation>选项 {number}</translation>
    </message>
    <message>
      <source>Choices differ in</source>
      <translation>选项的区别</translation>
    </message>
    <message>
      <source>Choose A at S, ε-greedy in those sums</source>
      <translation>在 S 按这些和以 ε-贪心选择 A</translation>
    </message>
    <message>
      <source>Choose a file…</source>
      <translation>选择文件…</translation>
    </message>
    <message>
      <source>Choose a folder for the tables</source>
      <translation>选择存放表格的文件夹</translation>
    </message>
    <message>
      <source>Choose a meaning for every symbol first.</source>
      <translation>请先为每个符号选择含义。</translation>
    </message>
    <message>
      <source>Choose a policy</source>
      <translation>选择策略</translation>
    </message>
    <message>
      <source>Choose a row to see where that action leads.</source>
      <translation>选择一行，查看该动作通向哪里。</translation>
    </message>
    <message>
      <source>Choose a table…</source>
      <translation>选择表格…</translation>
    </message>
    <message>
      <source>Choose a world</source>
      <translation>选择世界</translation>
    </message>
    <message>
      <source>Choose an action, or type a new name.</source>
      <translation>选择一个动作，或输入新的名称。</translation>
    </message>
    <message>
      <source>Choose an encoding first.</source>
      <translation>请先选择编码。</translation>
    </message>
    <message>
      <source>Choose an encoding to see the file in it.</source>
      <translation>选择一种编码，即可预览文件。</translation>
    </message>
    <message>
      <source>Choose at least one algorithm.</source>
      <translation>请至少选择一个算法。</translation>
    </message>
    <message>
      <source>Choose from: {names}.</source>
      <translation>可选：{names}。</translation>
    </message>
    <message>
      <source>Choose one of the answers first.</source>
      <translation>请先选择一个答案。</translation>
    </message>
    <message>
      <source>Choose the A with the best Q at the root</source>
      <translation>选择根节点上 Q 最大的 A</translation>
    </message>
    <message>
      <source>Choose the features</source>
      <translation>选择特征</translation>
    </message>
    <message>
      <source>Choose the page to write.</source>
      <translation>选择要编写的页面。</translation>
    </message>
    <message>
      <source>Choose the roster</source>
      <translation>选择名单</translation>
    </message>
    <message>
      <source>Choose the values to start from</source>
      <translation>选择初始价值</translation>
    </message>
    <message>
      <source>Choose the window's colours.</source>
      <translation>选择窗口的配色。</translation>
    </message>
    <message>
      <source>Choose the window's language.</source>
      <translation>选择窗口的语言。</translation>
    </message>
    <message>
      <source>Choose this answer.</source>
      <translation>选择此答案。</translation>
    </message>
    <message>
      <source>Choose what the curve shows.</source>
      <translation>选择曲线显示什么。</translation>
    </message>
    <message>
      <source>Choose what to plot.</source>
      <translation>选择要绘制的内容。</translation>
    </message>
    <message>
      <source>Choose what to write.</source>
      <translation>选择要编写的部分。</translation>
    </message>
    <message>
      <source>Choose where to write it.</source>
      <translation>选择保存位置。</translation>
    </message>
    <message>
      <source>Choose whose settings to show.</source>
      <translation>选择显示哪个学习者的设置。</translation>
    </message>
    <message>
      <source>Choose your table or policy</source>
      <translation>选择你的表或策略</translation>
    </message>
    <message>
      <source>Choose {action} at {state} by its upper confidence bound</source>
      <translation>在 {state} 按置信上界选择 {action}</translation>
    </message>
    <message>
      <source>Choose {action} at {state} with the rule's own function</source>
      <translation>在 {state} 用规则自己的函数选择 {action}</translation>
    </message>
    <message>
      <source>Choose {action} at {state}, ε-greedy in Q</source>
      <translation>在 {state} 按 Q 以 ε-贪心选择 {action}</translation>
    </message>
    <message>
      <source>Choose…</source>
      <translation>请选择…</translation>
    </message>
    <message>
      <source>Choosing another algorithm begins a new run.</source>
      <translation>换用其他算法会开始新的运行。</translation>
    </message>
    <message>
      <source>Chose “{choice}”.</source>
      <translation>选了“{choice}”。</translation>
    </message>
    <message>
      <source>Clear a way</source>
      <translation>开出一条路</translation>
    </message>
    <message>
      <source>Clear the breakpoints</source>
      <translation>清除断点</translation>
    </message>
    <message>
      <source>Clear the list</source>
      <translation>清空列表</translation>
    </message>
    <message>
      <source>Clear the selected cells.</source>
      <translation>清空所选的格子。</translation>
    </message>
    <message>
      <source>Clear the traces z</source>
      <translation>清空资格迹 z</translation>
    </message>
    <message>
      <source>Click a cell in any pane. While this tab is open, clicks do not paint.</source>
      <translation>点击任一窗格中的格子。此标签页打开时，点击不会绘图。</translation>
    </message>
    <message>
      <source>Click a cell to give it a reward of its own.</source>
      <translation>点击格子，为它单独设置奖励。</translation>
    </message>
    <message>
      <source>Click a cell to paint with what it holds.</source>
      <translation>点击格子，用它的内容继续绘制。</translation>
    </message>
    <message>
      <source>Click a cell to see its numbers. Nothing is painted.</source>
      <translation>点击格子查看它的数值，不会画上任何东西。</translation>
    </message>
    <message>
      <source>Click a lesson to begin it.</source>
      <translation>点击一课即可开始。</translation>
    </message>
    <message>
      <source>Click a state in a pane. For an action too, click its wedge in the Q values.</source>
      <translation>在窗格中点击一个状态。若要同时选定动作，请点击“Q 值”窗格中对应的扇区。</translation>
    </message>
    <message>
      <source>Click a state in any pane.</source>
      <translation>在任一窗格中点击一个状态。</translation>
    </message>
    <message>
      <source>Click a state to see its numbers and set breakpoints. Alt+click does too.</source>
      <translation>点击一个状态，查看它的数值并设置断点。Alt+点击也可以。</translation>
    </message>
    <message>
      <source>Click a student to read their feedback.</source>
      <translation>点击一名学生，查看给这名学生的反馈。</translation>
    </message>
    <message>
      <source>Click to paint a whole area of like cells.</source>
      <translation>点击以填充一整片相同的格子。</translation>
    </message>
    <message>
      <source>Cliff</source>
      <translation>悬崖</translation>
    </message>
    <message>
      <source>Cliff of pits</source>
      <translation>陷阱悬崖</translation>
    </message>
    <message>
      <source>Cliff reward</source>
      <translation>悬崖奖励</translation>
    </message>
    <message>
      <source>Cliff walking</source>
      <translation>悬崖漫步</translation>
    </message>
    <message>
      <source>Cliff walking in which a fall ends the episode (Hands-on Reinforcement Learning, chapter 4).</source>
      <translation>坠崖即结束回合的悬崖漫步（《动手学强化学习》第 4 章）。</translation>
    </message>
    <message>
      <source>Cliffs and wind</source>
      <translation>悬崖与风</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Close Grid Studio.</source>
      <translation>关闭 Grid Studio。</translation>
    </message>
    <message>
      <source>Close the code</source>
      <translation>关闭代码</translation>
    </message>
    <message>
      <source>Close this message.</source>
      <translation>关闭此消息。</translation>
    </message>
    <message>
      <source>Close this window and change nothing.</source>
      <translation>关闭此窗口，不做任何更改。</translation>
    </message>
    <message>
      <source>Close this window, and stop any work.</source>
      <translation>关闭这个窗口，并停止正在进行的工作。</translation>
    </message>
    <message>
      <source>Close this window.</source>
      <translation>关闭此窗口。</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>Code is not run: write out one list of rows, or one dict.</source>
      <translation>这里不运行代码：请完整写出一个由各行组成的列表，或一个字典。</translation>
    </message>
    <message>
      <source>Colour each action by its Q value, in the colours of the values.</source>
      <translation>按每个动作的 Q 值着色，颜色与价值图相同。</translation>
    </message>
    <message>
      <source>Colour each action by what it gives up against the best in its own cell.</source>
      <translation>按每个动作比本格最佳动作差多少来着色。</translation>
    </message>
    <message>
      <source>Colour each action by what it gives up in its own cell, or by its value.</source>
      <translation>按每个动作在本格中的损失着色，或按其价值着色。</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>列数</translation>
    </message>
    <message>
      <source>Compare algorithms and parameters over many seeds, with error bars.</source>
      <translation>用多个种子比较算法和参数，并给出误差范围。</translation>
    </message>
    <message>
      <source>Compare it by the measure until-optimal.</source>
      <translation>请用指标 until-optimal 来比较它。</translation>
    </message>
    <message>
      <source>Compiling {algorithm}</source>
      <translation>正在编译 {algorithm}</translation>
    </message>
    <message>
      <source>Condition {number}</source>
      <translation>条件 {number}</translation>
    </message>
    <message>
      <source>Confidence c</source>
      <translation>置信系数 c</translation>
    </message>
    <message>
      <source>Constant</source>
      <translation>恒定</translation>
    </message>
    <message>
      <source>Control with a learned model</source>
      <translation>基于所学模型的控制</translation>
    </message>
    <message>
      <source>Coordinates</source>
      <translation>坐标</translation>
    </message>
    <message>
      <source>Copied the plot.</source>
      <translation>已复制图表。</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy the pane as a picture</source>
      <translation>将窗格复制为图片</translation>
    </message>
    <message>
      <source>Copy the plot to the clipboard.</source>
      <translation>将图表复制到剪贴板。</translation>
    </message>
    <message>
      <source>Copy the selection and clear it.</source>
      <translation>复制选区并将其清空。</translation>
    </message>
    <message>
      <source>Copy the selection. It pastes into a text editor or a spreadsheet as a map.</source>
      <translation>复制选区。可作为地图粘贴到文本编辑器或电子表格中。</translation>
    </message>
    <message>
      <source>Copying the plot</source>
      <translation>正在复制图表</translation>
    </message>
    <message>
      <source>Copying the world</source>
      <translation>正在复制世界</translation>
    </message>
    <message>
      <source>Cosines learn the walk's values faster and better than powers do.</source>
      <translation>学习随机游走的价值，余弦比幂函数更快也更准。</translation>
    </message>
    <message>
      <source>Cost of a move</source>
      <translation>调运费用</translation>
    </message>
    <message>
      <source>Counterexamples</source>
      <translation>反例</translation>
    </message>
    <message>
      <source>Create</source>
      <translation>创建</translation>
    </message>
    <message>
      <source>Create the agent</source>
      <translation>创建智能体</translation>
    </message>
    <message>
      <source>Cumulative regret</source>
      <translation>累计遗憾</translation>
    </message>
    <message>
      <source>Cumulative reward</source>
      <translation>累积奖励</translation>
    </message>
    <message>
      <source>Curiosity κ</source>
      <translation>好奇心 κ</translation>
    </message>
    <message>
      <source>Current</source>
      <translation>水流</translation>
    </message>
    <message>
      <source>Cut</source>
      <translation>剪切</translation>
    </message>
    <message>
      <source>Cut the forest now, or let it grow and risk a fire (the example of the MDP toolbox).</source>
      <translation>现在就砍伐，还是让森林继续生长并承担火灾风险（MDP 工具箱的示例）。</translation>
    </message>
    <message>
      <source>Cutting reward</source>
      <translation>砍伐的奖励</translation>
    </message>
    <message>
      <source>Cyrillic</source>
      <translation>西里尔文</translation>
    </message>
    <message>
      <source>D was read as a door. If it is the destination, use --legend "D=goal".</source>
      <translation>D 已按门读入。如果它是终点，请使用 --legend "D=goal"。</translation>
    </message>
    <message>
      <source>DOS, with lines and blocks</source>
      <translation>DOS（含线条和方块）</translation>
    </message>
    <message>
      <source>Damaged</source>
      <translation>损坏</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Dealer sticks on</source>
      <translation>庄家停牌点数</translation>
    </message>
    <message>
      <source>Decay</source>
      <translation>衰减系数</translation>
    </message>
    <message>
      <source>Decaying</source>
      <translation>衰减</translation>
    </message>
    <message>
      <source>Decimals</source>
      <translation>小数位数</translation>
    </message>
    <message>
      <source>Deep Q-network (DQN)</source>
      <translation>深度 Q 网络（DQN）</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Delete it</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Delete this action</source>
      <translation>删除这个动作</translation>
    </message>
    <message>
      <source>Delete this outcome</source>
      <translation>删除这个结果</translation>
    </message>
    <message>
      <source>Delete this outcome.</source>
      <translation>删除这个结果。</translation>
    </message>
    <message>
      <source>Delete this page.</source>
      <translation>删除这一页。</translation>
    </message>
    <message>
      <source>Delete this state, and the arrows to and from it.</source>
      <translation>删除这个状态，以及进出它的箭头。</translation>
    </message>
    <message>
      <source>Delete this text…</source>
      <translation>删除这段代码…</translation>
    </message>
    <message>
      <source>Delete {name} from your rules?</source>
      <translation>要从你的规则中删除 {name} 吗？</translation>
    </message>
    <message>
      <source>Density</source>
      <translation>密度</translation>
    </message>
    <message>
      <source>Deselect</source>
      <translation>取消选择</translation>
    </message>
    <message>
      <source>Diagonal cost</source>
      <translation>斜行代价</translation>
    </message>
    <message>
      <source>Did you mean '{name}'?</source>
      <translation>是否想输入“{name}”？</translation>
    </message>
    <message>
      <source>Different answers: {count:,}.</source>
      <translation>不同的答案：{count:,} 种。</translation>
    </message>
    <message>
      <source>Discount grid</source>
      <translation>折扣网格</translation>
    </message>
    <message>
      <source>Discount γ</source>
      <translation>折扣因子 γ</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>知道了</translation>
    </message>
    <message>
      <source>Divide δ by its usual size σ, so that one β suits rewards of any scale. The book does not.</source>
      <translation>将 δ 除以其通常的大小 σ，使同一个 β 适用于任何量级的奖励。教材中没有这样做。</translation>
    </message>
    <message>
      <source>Don't save</source>
      <translation>不保存</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>已完成</translation>
    </message>
    <message>
      <source>Door</source>
      <translation>门</translation>
    </message>
    <message>
      <source>Double Q</source>
      <translation>双 Q</translation>
    </message>
    <message>
      <source>Double Q-learning</source>
      <translation>双 Q 学习</translation>
    </message>
    <message>
      <source>Double-click to change. Drag to add an outcome.</source>
      <translation>双击可以修改，拖动可以添加结果。</translation>
    </message>
    <message>
      <source>Double-click to enlarge this pane, or to go back.</source>
      <translation>双击可放大此窗格，再次双击还原。</translation>
    </message>
    <message>
      <source>Doubled</source>
      <translation>重复</translation>
    </message>
    <message>
      <source>Drag</source>
      <translation>拖动</translation>
    </message>
    <message>
      <source>Drag a filled rectangle. Shift keeps it square.</source>
      <translation>拖出一个实心矩形。按住 Shift 画正方形。</translation>
    </message>
    <message>
      <source>Drag a state to move it, or its + to draw a transition. Double-click to add or change. Right-click for more.</source>
      <translation>拖动状态可以移动它，拖动它的 + 可以画出转移。双击可以添加或修改。右键有更多操作。</translation>
    </message>
    <message>
      <source>Drag a straight line. Shift keeps it level, upright or diagonal.</source>
      <translation>拖出一条直线。按住 Shift 保持水平、竖直或对角。</translation>
    </message>
    <message>
      <source>Drag from a teleport to where it leads.</source>
      <translation>从传送门拖到它的目的地。</translation>
    </message>
    <message>
      <source>Drag it, or drag its + to a state. Right-click for more.</source>
      <translation>拖动它，或把它的 + 拖到某个状态上。右键有更多操作。</translation>
    </message>
    <message>
      <source>Drag the outline of a rectangle. Shift keeps it square.</source>
      <translation>拖出一个矩形框。按住 Shift 画正方形。</translation>
    </message>
    <message>
      <source>Drag to clear cells of everything, with their wind, rewards and arrows.</source>
      <translation>拖动以清空格子，连同风、奖励和箭头。</translation>
    </message>
    <message>
      <source>Drag to paint. The right button erases; Shift+click joins to the last cell.</source>
      <translation>拖动即可绘制。右键擦除；Shift+点击可连到上一格。</translation>
    </message>
    <message>
      <source>Drag to rewind. Change something there to go on differently.</source>
      <translation>拖动以回退。在那里做些改动，就会走向不同的结果。</translation>
    </message>
    <message>
      <source>Drag to select cells, then drag them elsewhere. Ctrl+arrows move them too.</source>
      <translation>拖动以选择格子，再拖动可移走。也可用 Ctrl+方向键移动。</translation>
    </message>
    <message>
      <source>Drag to share the room differently. A double click puts it back.</source>
      <translation>拖动可重新分配空间，双击还原。</translation>
    </message>
    <message>
      <source>Draw A from π, the softmax of the preferences H</source>
      <translation>从 π（偏好 H 的 softmax）中抽取 A</translation>
    </message>
    <message>
      <source>Draw a world</source>
      <translation>画一个世界</translation>
    </message>
    <message>
      <source>Draw an arrow from this state.</source>
      <translation>从这个状态画一个箭头。</translation>
    </message>
    <message>
      <source>Draw as a graph</source>
      <translation>画成状态图</translation>
    </message>
    <message>
      <source>Draw in the World pane.</source>
      <translation>请在“世界”窗格中作画。</translation>
    </message>
    <message>
      <source>Draw states, and the actions that lead between them.</source>
      <translation>画出状态，以及连接它们的动作。</translation>
    </message>
    <message>
      <source>Draw the states as nodes and arrows, and not by their coordinates.</source>
      <translation>用节点和箭头画出状态，而不按坐标绘制。</translation>
    </message>
    <message>
      <source>Draw {action} at {state} from the behaviour policy b</source>
      <translation>在 {state} 按行为策略 b 抽取 {action}</translation>
    </message>
    <message>
      <source>Draw {action} at {state} from the given policy</source>
      <translation>在 {state} 按给定的策略抽取 {action}</translation>
    </message>
    <message>
      <source>Draw {action} at {state} from the softmax of Q</source>
      <translation>在 {state} 按 Q 的 softmax 抽取 {action}</translation>
    </message>
    <message>
      <source>Draw {action} at {state} from π, the softmax of θ</source>
      <translation>在 {state} 按 π（θ 的 softmax）抽取 {action}</translation>
    </message>
    <message>
      <source>Drifting left pays a little at once. The large reward lies upstream, where random exploring seldom gets (Strehl &amp; Littman, with the numbers of Stanford's CS234).</source>
      <translation>顺流向左立刻就有少许奖励。大奖励在上游，随机探索很难到达（Strehl &amp; Littman，数值取自斯坦福 CS234）。</translation>
    </message>
    <message>
      <source>Drive</source>
      <translation>手动操控</translation>
    </message>
    <message>
      <source>Drop a file here: your V table, Q table or policy, as your program saves it.</source>
      <translation>把文件拖到这里：你的程序保存的 V 表、Q 表或策略。</translation>
    </message>
    <message>
      <source>Drop traces below</source>
      <translation>迹的下限</translation>
    </message>
    <message>
      <source>Duplicate</source>
      <translation>创建副本</translation>
    </message>
    <message>
      <source>Dyna maze</source>
      <translation>Dyna 迷宫</translation>
    </message>
    <message>
      <source>Dyna-Q</source>
      <translation>Dyna-Q</translation>
    </message>
    <message>
      <source>Dyna-Q that grows curious about what it has not tried lately.</source>
      <translation>对久未尝试的动作越来越好奇的 Dyna-Q。</translation>
    </message>
    <message>
      <source>Dyna-Q+</source>
      <translation>Dyna-Q+</translation>
    </message>
    <message>
      <source>Each choice changes this in the quantity, and gets its own number.</source>
      <translation>每个选项在这一项上取不同的值，从而各得一个数。</translation>
    </message>
    <message>
      <source>Each colour of key doubles the states, and {colours} of them pass the limit of {limit:,} states. A world of this size has room for {most}.</source>
      <translation>每种颜色的钥匙都会使状态数加倍，{colours} 种就超过了 {limit:,} 个状态的上限。这样大小的世界最多容纳 {most} 种。</translation>
    </message>
    <message>
      <source>Each entry holds its reward and no next value. That comes of a done mask that is the wrong way round, of γ = 0, or of stopping after one sweep, as when the change is measured without abs.</source>
      <translation>每个表项只含奖励，没有加上后继价值。原因可能是 done 掩码写反了、γ = 0，或只扫描了一遍就停止（例如计算变化量时漏了 abs）。</translation>
    </message>
    <message>
      <source>Each entry settles at its target divided by γ: γ also multiplies the old entry. The update is Q += α (R + γ max Q′ − Q).</source>
      <translation>每个表项都停在目标值除以 γ 处：γ 也乘到了旧表项上。更新应为 Q += α (R + γ max Q′ − Q)。</translation>
    </message>
    <message>
      <source>Each entry settles at {factor:.4g} times its target, as with = in place of +=, or a misplaced bracket. The update is Q += α (R + γ max Q′ − Q).</source>
      <translation>每个表项都停在目标值的 {factor:.4g} 倍，像是把 += 写成了 =，或括号放错了位置。更新应为 Q += α (R + γ max Q′ − Q)。</translation>
    </message>
    <message>
      <source>Each entry settles at γ times its target, as if the reward were discounted too. The update is Q += α (R + γ max Q′ − Q).</source>
      <translation>每个表项都停在目标值的 γ 倍，仿佛奖励也被打了折扣。更新应为 Q += α (R + γ max Q′ − Q)。</translation>
    </message>
    <message>
      <source>Each episode begins anywhere, with any action, so that every entry is tried.</source>
      <translation>每个回合从任意位置、以任意动作开始，使每个表项都被尝试。</translation>
    </message>
    <message>
      <source>Each episode begins on one of the starts, chosen by weight.</source>
      <translation>每个回合从某个起点开始，按权重选取。</translation>
    </message>
    <message>
      <source>Each feature must be a number within ±{limit:g}.</source>
      <translation>每个特征都必须是 ±{limit:g} 以内的数。</translation>
    </message>
    <message>
      <source>Each feature or hidden unit as a small map, and the weights.</source>
      <translation>把每个特征或隐藏单元画成小图，并显示权重。</translation>
    </message>
    <message>
      <source>Each flower picked once doubles the states, and {flowers} of them pass the limit of {limit:,} states. Keep at most {most}, or let them regrow (flowers = regrow, with gamma below 1).</source>
      <translation>每朵只能摘一次的花都使状态数加倍，{flowers} 朵就超过了 {limit:,} 个状态的上限。请最多保留 {most} 朵，或让花再生（flowers = regrow，且 γ 小于 1）。</translation>
    </message>
    <message>
      <source>Each further run takes the next seed.</source>
      <translation>之后的每次运行依次使用下一个种子。</translation>
    </message>
    <message>
      <source>Each gets a plot and a column. The first ranks the settings.</source>
      <translation>每项各有一张图和一列。第一项用于给各组配置排名。</translation>
    </message>
    <message>
      <source>Each method does best at a middling setting, and UCB best of all.</source>
      <translation>每种方法都在参数适中时最好，其中 UCB 最佳。</translation>
    </message>
    <message>
      <source>Each move jumps up to 100 states left or right, and the ends pay -1 and 1. A table learns it slowly, since neighbours share nothing (Sutton &amp; Barto, Example 9.1).</source>
      <translation>每一步向左或向右最多跳 100 个状态，两端的奖励分别为 -1 和 1。相邻状态不共享经验，所以表格学得很慢（Sutton &amp; Barto，例 9.1）。</translation>
    </message>
    <message>
      <source>Each night, move up to five cars between two sites, to meet the next day's random requests (Sutton &amp; Barto, Example 4.2).</source>
      <translation>每晚在两个租车点之间最多调运五辆车，以满足第二天随机的租车需求（Sutton &amp; Barto，例 4.2）。</translation>
    </message>
    <message>
      <source>Each of the batch's steps from S, and then an estimate.</source>
      <translation>批量中从 S 出发的每一步，然后是一个估计值。</translation>
    </message>
    <message>
      <source>Each one's own parameter</source>
      <translation>各自的参数</translation>
    </message>
    <message>
      <source>Each question is one update from a run, and gives all the numbers that it needs.</source>
      <translation>每道题都是某次运行中的一次更新，所需数字均已给出。</translation>
    </message>
    <message>
      <source>Each scheduled edit must be a section of its own.</source>
      <translation>每项定时编辑必须单独成节。</translation>
    </message>
    <message>
      <source>Each seed draws other means.</source>
      <translation>每个种子抽出一组不同的均值。</translation>
    </message>
    <message>
      <source>Each set of flowers and keys has its own table. Choose which the heatmaps show.</source>
      <translation>花和钥匙的每种组合各有一张表。选择热图显示哪一张。</translation>
    </message>
    <message>
      <source>Each step of a batch from the replay buffer, and then an estimate.</source>
      <translation>取自回放缓冲区的一批中的每一步，然后是一个估计值。</translation>
    </message>
    <message>
      <source>Each student gets a file with their own variant of the lesson, and no answers. This is homework, not a secure exam: Grid Studio can work the answers out.</source>
      <translation>每名学生得到一个文件，其中是属于自己的那份题目，不含答案。这是作业，不是防作弊的考试：Grid Studio 能算出答案。</translation>
    </message>
    <message>
      <source>Each student has numbers of their own.</source>
      <translation>每名学生的数值各不相同。</translation>
    </message>
    <message>
      <source>Each sweep of value iteration nears the chance of winning. Many stakes tie.</source>
      <translation>价值迭代的每次扫描都更接近获胜概率。许多赌注并列最优。</translation>
    </message>
    <message>
      <source>Each sweep's largest change will be plotted here.</source>
      <translation>这里将绘出每轮扫描的最大变化。</translation>
    </message>
    <message>
      <source>Each update follows from the log's own earlier numbers, as nearly as their digits can tell. Write more digits, and do not round the table itself.</source>
      <translation>在所写位数的精度内，每次更新都与日志自己先前的数字相符。请多写几位，并且不要对表本身做舍入。</translation>
    </message>
    <message>
      <source>Each update is made twice.</source>
      <translation>每次更新都做了两遍。</translation>
    </message>
    <message>
      <source>Each world has its own optimal policy, so give just one world.</source>
      <translation>每个世界各有自己的最优策略，因此请只给出一个世界。</translation>
    </message>
    <message>
      <source>Earlier runs</source>
      <translation>先前的运行</translation>
    </message>
    <message>
      <source>Edit a lesson</source>
      <translation>编辑课程</translation>
    </message>
    <message>
      <source>Edit a lesson file…</source>
      <translation>编辑课程文件…</translation>
    </message>
    <message>
      <source>Edit the nearest rule</source>
      <translation>编辑最相近的规则</translation>
    </message>
    <message>
      <source>Edit the states, actions and transitions of a table MDP.</source>
      <translation>编辑表格 MDP 的状态、动作和转移。</translation>
    </message>
    <message>
      <source>Edit the table</source>
      <translation>编辑表格</translation>
    </message>
    <message>
      <source>Edit the table…</source>
      <translation>编辑表格…</translation>
    </message>
    <message>
      <source>Edit this algorithm</source>
      <translation>编辑此算法</translation>
    </message>
    <message>
      <source>Edit this lesson</source>
      <translation>编辑这一课</translation>
    </message>
    <message>
      <source>Edit {algorithm} instead</source>
      <translation>改为编辑 {algorithm}</translation>
    </message>
    <message>
      <source>Eight directions</source>
      <translation>八方向</translation>
    </message>
    <message>
      <source>Eight, or stay</source>
      <translation>八方向或不动</translation>
    </message>
    <message>
      <source>Eligibility traces</source>
      <translation>资格迹</translation>
    </message>
    <message>
      <source>Empty</source>
      <translation>空白</translation>
    </message>
    <message>
      <source>Empty lines were left out.</source>
      <translation>已略去空行。</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>End the episode, even if the next state is not terminal.</source>
      <translation>即使下一个状态不是终止状态，也结束回合。</translation>
    </message>
    <message>
      <source>End the race</source>
      <translation>结束竞赛</translation>
    </message>
    <message>
      <source>Endless</source>
      <translation>永不结束</translation>
    </message>
    <message>
      <source>Ends</source>
      <translation>终止</translation>
    </message>
    <message>
      <source>Enlarge the pane</source>
      <translation>放大窗格</translation>
    </message>
    <message>
      <source>Enlarge this pane</source>
      <translation>放大此窗格</translation>
    </message>
    <message>
      <source>Enter</source>
      <translation>回车键</translation>
    </message>
    <message>
      <source>Entries change that no step called for. The steps so far do not show why.</source>
      <translation>有些不该更新的表项发生了变化。目前的步数还看不出原因。</translation>
    </message>
    <message>
      <source>Entries that moved by this same δ, each by its own trace z: {count}.</source>
      <translation>共有 {count} 个表项按各自的资格迹 z 用同一个 δ 更新。</translation>
    </message>
    <message>
      <source>Episode</source>
      <translation>回合</translation>
    </message>
    <message>
      <source>Episode {episode:,}: state {state}, action {action} → state {next_state}; reward {reward}.</source>
      <translation>第 {episode:,} 回合：状态 {state}，动作 {action} → 状态 {next_state}；奖励 {reward}。</translation>
    </message>
    <message>
      <source>Episode {number} came before. Keep the steps in order.</source>
      <translation>回合 {number} 之前已出现过。请按顺序排列各步。</translation>
    </message>
    <message>
      <source>Episodes</source>
      <translation>回合数</translation>
    </message>
    <message>
      <source>Episodes finished</source>
      <translation>已完成的回合数</translation>
    </message>
    <message>
      <source>Episodes hit the step cap</source>
      <translation>回合达到步数上限</translation>
    </message>
    <message>
      <source>Episodes of {cap:,} steps seldom get far enough to teach it.</source>
      <translation>只有 {cap:,} 步的回合很少能走到学得到东西的地方。</translation>
    </message>
    <message>
      <source>Episodes or sweeps finished</source>
      <translation>已完成的回合数或扫描轮数</translation>
    </message>
    <message>
      <source>Episodes start in the first row's state, '{name}'.</source>
      <translation>回合从第一行的状态“{name}”开始。</translation>
    </message>
    <message>
      <source>Episodes that do not count.</source>
      <translation>不计入的回合数。</translation>
    </message>
    <message>
      <source>Episodes: {episodes:,}   Steps: {steps:,}</source>
      <translation>回合：{episodes:,}   步数：{steps:,}</translation>
    </message>
    <message>
      <source>Epsilon must be from 0 to 1, not {value}.</source>
      <translation>ε 必须在 0 到 1 之间，不能是 {value}。</translation>
    </message>
    <message>
      <source>Equal a number</source>
      <translation>等于某个数</translation>
    </message>
    <message>
      <source>Equals</source>
      <translation>等于</translation>
    </message>
    <message>
      <source>Erase</source>
      <translation>擦除</translation>
    </message>
    <message>
      <source>Erase answers</source>
      <translation>清除答案</translation>
    </message>
    <message>
      <source>Erase your answers in this lesson, to try it afresh.</source>
      <translation>清除你在本课的作答，重新做一遍。</translation>
    </message>
    <message>
      <source>Eraser</source>
      <translation>橡皮擦</translation>
    </message>
    <message>
      <source>Error</source>
      <translation>误差</translation>
    </message>
    <message>
      <source>Error of the TD limit</source>
      <translation>TD 收敛点的误差</translation>
    </message>
    <message>
      <source>Error of the best fit</source>
      <translation>最佳拟合的误差</translation>
    </message>
    <message>
      <source>Error of the learned values</source>
      <translation>学到的价值的误差</translation>
    </message>
    <message>
      <source>Error weighted by visits</source>
      <translation>按访问次数加权的误差</translation>
    </message>
    <message>
      <source>Estimate</source>
      <translation>估计值</translation>
    </message>
    <message>
      <source>Estimate the area of the painted shape by scattering grains over it.</source>
      <translation>向所画的图形撒米，估计它的面积。</translation>
    </message>
    <message>
      <source>Evaluate until V settles, in {most:,} sweeps at most:</source>
      <translation>评估到 V 稳定为止，最多扫描 {most:,} 次：</translation>
    </message>
    <message>
      <source>Evaluates a policy, makes it greedy, and repeats until it stays the same.</source>
      <translation>评估策略，再使其贪心，如此反复，直到策略不变。</translation>
    </message>
    <message>
      <source>Even the best weights are {share:.0%} off the exact values. No setting and no number of steps can do better than that.</source>
      <translation>即使是最佳权重，也与精确价值相差 {share:.0%}。任何设置、任何步数都不可能做得更好。</translation>
    </message>
    <message>
      <source>Event {number}</source>
      <translation>事件 {number}</translation>
    </message>
    <message>
      <source>Every action and every outcome, one step ahead.</source>
      <translation>向前一步，考虑所有动作和所有结果。</translation>
    </message>
    <message>
      <source>Every cell is counted, but no agent can stand in a wall or a cliff.</source>
      <translation>把所有格子都算上了，但智能体不能站在墙或悬崖里。</translation>
    </message>
    <message>
      <source>Every cell that an edit changes must be listed under 'cells'.</source>
      <translation>编辑所改动的每个格子都必须列在“cells”下。</translation>
    </message>
    <message>
      <source>Every cell that is not floor counts.</source>
      <translation>空地以外的格子都算在内。</translation>
    </message>
    <message>
      <source>Every command's keys.</source>
      <translation>所有命令的快捷键。</translation>
    </message>
    <message>
      <source>Every entry is 0: nothing was learned.</source>
      <translation>所有表项都是 0：什么也没有学到。</translation>
    </message>
    <message>
      <source>Every first step here pays something, so one update would have shown. Is it an array of integers, or another table than the one that is updated? Does a search for the best action begin at 0? Monte Carlo learns nothing until an episode ends.</source>
      <translation>这里的第一步总有奖励，所以只要更新过一次就能看出来。它是不是整数数组，或者并不是被更新的那张表？寻找最佳动作时是不是从 0 开始比较的？蒙特卡洛方法在回合结束之前什么也学不到。</translation>
    </message>
    <message>
      <source>Every move costs 1 until either corner is reached, which makes it the first world in which to evaluate a random policy (Sutton &amp; Barto, Example 4.1).</source>
      <translation>每走一步扣 1，到达任一终点角落为止，是评估随机策略的入门世界（Sutton &amp; Barto，例 4.1）。</translation>
    </message>
    <message>
      <source>Every result is rounded to a multiple of {unit:g}.</source>
      <translation>每个结果都被舍入为 {unit:g} 的整数倍。</translation>
    </message>
    <message>
      <source>Every start is a terminal state.</source>
      <translation>所有起点都是终止状态。</translation>
    </message>
    <message>
      <source>Every state has the same row, as when the rows are one shared list: [[0] * n] * m repeats a single list. Use np.zeros((states, actions)).</source>
      <translation>每个状态的行都相同，像是各行共用了同一个列表：[[0] * n] * m 只是重复同一个列表。请改用 np.zeros((states, actions))。</translation>
    </message>
    <message>
      <source>Every step begins where its episode did. Is state = next_state missing?</source>
      <translation>每一步都从本回合的起点开始。是不是漏了 state = next_state？</translation>
    </message>
    <message>
      <source>Every visit</source>
      <translation>每次访问</translation>
    </message>
    <message>
      <source>Every world needs a setting that is run in it.</source>
      <translation>每个世界都需要至少一组在其中运行的设置。</translation>
    </message>
    <message>
      <source>Every {count:,} updates, copy Q to the target network Q⁻</source>
      <translation>每 {count:,} 次更新，把 Q 复制到目标网络 Q⁻</translation>
    </message>
    <message>
      <source>Exact</source>
      <translation>精确值</translation>
    </message>
    <message>
      <source>Exact Q values</source>
      <translation>精确 Q 值</translation>
    </message>
    <message>
      <source>Exact is {what}. The best actions are bold.</source>
      <translation>精确值对应{what}。最优动作以粗体显示。</translation>
    </message>
    <message>
      <source>Exact value, V or Q</source>
      <translation>精确价值（V 或 Q）</translation>
    </message>
    <message>
      <source>Exact values</source>
      <translation>精确价值</translation>
    </message>
    <message>
      <source>Exact values and outcomes: {value}</source>
      <translation>精确值与转移结果：{value}</translation>
    </message>
    <message>
      <source>Example 6.2: TD against Monte Carlo</source>
      <translation>例 6.2：时序差分对比蒙特卡洛</translation>
    </message>
    <message>
      <source>Example 6.5: Sarsa in the wind</source>
      <translation>例 6.5：风中的 Sarsa</translation>
    </message>
    <message>
      <source>Example 6.6: Sarsa and Q-learning on the cliff</source>
      <translation>例 6.6：悬崖上的 Sarsa 与 Q 学习</translation>
    </message>
    <message>
      <source>Example 8.4: prioritized sweeping on mazes</source>
      <translation>例 8.4：迷宫中的优先扫描</translation>
    </message>
    <message>
      <source>Exercise</source>
      <translation>练习</translation>
    </message>
    <message>
      <source>Exercises need a built-in algorithm or a rule, not a class.</source>
      <translation>练习需要内置算法或规则，不能用类。</translation>
    </message>
    <message>
      <source>Expected</source>
      <translation>应为</translation>
    </message>
    <message>
      <source>Expected Sarsa</source>
      <translation>期望 Sarsa</translation>
    </message>
    <message>
      <source>Expected Sarsa does best early on, and no learning rate harms it in the end.</source>
      <translation>期望 Sarsa 前期表现最好，最终表现也不受学习率影响。</translation>
    </message>
    <message>
      <source>Expected updates, with no sampling</source>
      <translation>期望更新，不做采样</translation>
    </message>
    <message>
      <source>Expects too much of every action, so each one disappoints and all get tried.</source>
      <translation>对每个动作都期望过高，于是个个令它失望，个个都会被尝试。</translation>
    </message>
    <message>
      <source>Experiment</source>
      <translation>实验</translation>
    </message>
    <message>
      <source>Experiments</source>
      <translation>实验</translation>
    </message>
    <message>
      <source>Experiments…</source>
      <translation>实验…</translation>
    </message>
    <message>
      <source>Explanation</source>
      <translation>讲解</translation>
    </message>
    <message>
      <source>Exploration ε</source>
      <translation>探索率 ε</translation>
    </message>
    <message>
      <source>Explore by</source>
      <translation>探索方式</translation>
    </message>
    <message>
      <source>Exploring less and less lets the agent profit from what it has learned.</source>
      <translation>逐渐减少探索，智能体才能利用学到的东西。</translation>
    </message>
    <message>
      <source>Exploring starts</source>
      <translation>探索性出发</translation>
    </message>
    <message>
      <source>Exploring ε</source>
      <translation>探索率 ε</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Export data…</source>
      <translation>导出数据…</translation>
    </message>
    <message>
      <source>Export tables…</source>
      <translation>导出表格…</translation>
    </message>
    <message>
      <source>Export the experiment to a folder</source>
      <translation>将实验导出到文件夹</translation>
    </message>
    <message>
      <source>Export the map</source>
      <translation>导出地图</translation>
    </message>
    <message>
      <source>Export the map…</source>
      <translation>导出地图…</translation>
    </message>
    <message>
      <source>Export the steps</source>
      <translation>导出每一步</translation>
    </message>
    <message>
      <source>Export the steps…</source>
      <translation>导出每一步…</translation>
    </message>
    <message>
      <source>Exported to {folder}</source>
      <translation>已导出到 {folder}</translation>
    </message>
    <message>
      <source>Exported {name}.</source>
      <translation>已导出 {name}。</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>Exporting {name}</source>
      <translation>正在导出 {name}</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Facts</source>
      <translation>引用值</translation>
    </message>
    <message>
      <source>Faster</source>
      <translation>加速</translation>
    </message>
    <message>
      <source>Feature</source>
      <translation>特征</translation>
    </message>
    <message>
      <source>Features</source>
      <translation>特征</translation>
    </message>
    <message>
      <source>Features and weights</source>
      <translation>特征与权重</translation>
    </message>
    <message>
      <source>Features are counted from 1.</source>
      <translation>特征从 1 开始编号。</translation>
    </message>
    <message>
      <source>Features are rows of numbers, all of one length.</source>
      <translation>特征应是若干行数字，每行长度相同。</translation>
    </message>
    <message>
      <source>Feed a log of steps to the chosen learner, and find where its values go wrong.</source>
      <translation>把日志中的各步交给所选的学习者，找出日志的价值从哪里开始出错。</translation>
    </message>
    <message>
      <source>Feedback</source>
      <translation>反馈</translation>
    </message>
    <message>
      <source>Figure 11.2: Baird's counterexample</source>
      <translation>图 11.2：Baird 反例</translation>
    </message>
    <message>
      <source>Figure 11.5: TDC on Baird's counterexample</source>
      <translation>图 11.5：Baird 反例上的 TDC</translation>
    </message>
    <message>
      <source>Figure 13.1: REINFORCE in the short corridor</source>
      <translation>图 13.1：短走廊里的 REINFORCE</translation>
    </message>
    <message>
      <source>Figure 2.2: ε-greedy on the ten-armed testbed</source>
      <translation>图 2.2：十臂测试平台上的 ε-贪心</translation>
    </message>
    <message>
      <source>Figure 2.6: a parameter study of bandit methods</source>
      <translation>图 2.6：赌博机方法的参数研究</translation>
    </message>
    <message>
      <source>Figure 4.2: Jack's car rental</source>
      <translation>图 4.2：杰克租车问题</translation>
    </message>
    <message>
      <source>Figure 4.3: the gambler's problem</source>
      <translation>图 4.3：赌徒问题</translation>
    </message>
    <message>
      <source>Figure 5.1: blackjack, sticking on 20</source>
      <translation>图 5.1：二十一点，20 点停牌</translation>
    </message>
    <message>
      <source>Figure 5.2: blackjack with exploring starts</source>
      <translation>图 5.2：带试探性出发的二十一点</translation>
    </message>
    <message>
      <source>Figure 6.2: batch TD against batch Monte Carlo</source>
      <translation>图 6.2：批量 TD 对批量蒙特卡洛</translation>
    </message>
    <message>
      <source>Figure 6.3: TD control by learning rate</source>
      <translation>图 6.3：不同学习率下的 TD 控制</translation>
    </message>
    <message>
      <source>Figure 6.5: maximization bias</source>
      <translation>图 6.5：最大化偏差</translation>
    </message>
    <message>
      <source>Figure 7.2: n-step TD by n and learning rate</source>
      <translation>图 7.2：不同 n 和学习率下的 n 步 TD</translation>
    </message>
    <message>
      <source>Figure 8.2: planning in the Dyna maze</source>
      <translation>图 8.2：Dyna 迷宫中的规划</translation>
    </message>
    <message>
      <source>Figure 8.4: the blocking maze</source>
      <translation>图 8.4：屏障迷宫</translation>
    </message>
    <message>
      <source>Figure 8.5: the shortcut maze</source>
      <translation>图 8.5：捷径迷宫</translation>
    </message>
    <message>
      <source>Figure 9.1: groups of states, by Monte Carlo</source>
      <translation>图 9.1：状态分组与蒙特卡洛</translation>
    </message>
    <message>
      <source>Figure 9.2: groups of states, by TD</source>
      <translation>图 9.2：状态分组与 TD</translation>
    </message>
    <message>
      <source>Figure 9.5: Fourier against polynomials</source>
      <translation>图 9.5：傅里叶基与多项式基</translation>
    </message>
    <message>
      <source>Files written: {count:,}. Send each student their own, from the folder “{students}”. Keep all the rest to yourself: {key} has the answers, and marking needs the folder.</source>
      <translation>已写入 {count:,} 个文件。请从“{students}”文件夹中把各人的文件发给本人。其余内容请自己保管：{key} 里有答案，批改也要用到这个文件夹。</translation>
    </message>
    <message>
      <source>File…</source>
      <translation>文件…</translation>
    </message>
    <message>
      <source>Fill</source>
      <translation>填充</translation>
    </message>
    <message>
      <source>Fill in “{name}” first.</source>
      <translation>请先填写“{name}”。</translation>
    </message>
    <message>
      <source>Fill the screen, in type that can be read from the back row. Escape leaves.</source>
      <translation>全屏显示，字号大到后排也能看清。按 Esc 退出。</translation>
    </message>
    <message>
      <source>Fill them with walls</source>
      <translation>用墙填满</translation>
    </message>
    <message>
      <source>Filled rectangle</source>
      <translation>实心矩形</translation>
    </message>
    <message>
      <source>Final error</source>
      <translation>最终误差</translation>
    </message>
    <message>
      <source>Final greedy value</source>
      <translation>最终贪心价值</translation>
    </message>
    <message>
      <source>Final policy</source>
      <translation>最终策略</translation>
    </message>
    <message>
      <source>Find settings</source>
      <translation>寻找设置</translation>
    </message>
    <message>
      <source>Find the cause</source>
      <translation>找出原因</translation>
    </message>
    <message>
      <source>Finding an update</source>
      <translation>正在寻找更新</translation>
    </message>
    <message>
      <source>Finish</source>
      <translation>完成</translation>
    </message>
    <message>
      <source>Finished. Its last step:</source>
      <translation>已结束。最后一步：</translation>
    </message>
    <message>
      <source>First seed</source>
      <translation>起始种子</translation>
    </message>
    <message>
      <source>Fit</source>
      <translation>拟合</translation>
    </message>
    <message>
      <source>Fit the world</source>
      <translation>适应窗口</translation>
    </message>
    <message>
      <source>Fits are worked out for worlds of up to {limit:,} states.</source>
      <translation>只为不超过 {limit:,} 个状态的世界计算拟合。</translation>
    </message>
    <message>
      <source>Fits each value to all episodes so far: it is the mean of the returns there.</source>
      <translation>用迄今所有回合拟合每个价值：它就是该处回报的均值。</translation>
    </message>
    <message>
      <source>Fitted to the optimal Q itself, they give a policy that falls short: states that need different actions share their weights. No setting that was tried made up for it.</source>
      <translation>即使直接拟合最优的 Q，得到的策略也不够好：需要不同动作的状态共用了权重。试过的设置都无法弥补这一点。</translation>
    </message>
    <message>
      <source>Fitted to the very same episodes, TD(0) is nearer the true values.</source>
      <translation>拟合完全相同的回合，TD(0) 更接近真实价值。</translation>
    </message>
    <message>
      <source>Fitting</source>
      <translation>正在拟合</translation>
    </message>
    <message>
      <source>Flip horizontally</source>
      <translation>水平翻转</translation>
    </message>
    <message>
      <source>Flip vertically</source>
      <translation>垂直翻转</translation>
    </message>
    <message>
      <source>Floor</source>
      <translation>空地</translation>
    </message>
    <message>
      <source>Flower</source>
      <translation>花</translation>
    </message>
    <message>
      <source>Flower at {place} picked</source>
      <translation>已摘 {place} 的花</translation>
    </message>
    <message>
      <source>Flower quest</source>
      <translation>寻花之旅</translation>
    </message>
    <message>
      <source>Flower reward</source>
      <translation>摘花奖励</translation>
    </message>
    <message>
      <source>Flowers</source>
      <translation>花</translation>
    </message>
    <message>
      <source>Flowers and keys take the states past the limit of {limit:,}.</source>
      <translation>花和钥匙使状态数超过了上限 {limit:,}。</translation>
    </message>
    <message>
      <source>Flowers at {places} picked</source>
      <translation>已摘 {places} 的花</translation>
    </message>
    <message>
      <source>Flowers picked once are part of the state, so each one doubles the states.</source>
      <translation>只能摘一次的花是状态的一部分，每朵都使状态数加倍。</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Folder…</source>
      <translation>文件夹…</translation>
    </message>
    <message>
      <source>Follow the agent when stepping</source>
      <translation>单步时跟随智能体</translation>
    </message>
    <message>
      <source>Follow the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Follows one policy and learns the values of another, by weighting each step.</source>
      <translation>遵循一个策略，通过给每一步加权来学习另一个策略的价值。</translation>
    </message>
    <message>
      <source>For Q values, give policy.csv.</source>
      <translation>如果这是 Q 值，请改用 policy.csv。</translation>
    </message>
    <message>
      <source>For another order, list their names in --actions.</source>
      <translation>若是别的顺序，请用 --actions 依次列出动作名称。</translation>
    </message>
    <message>
      <source>For each a, draw from a normal: mean Q(a), variance 1 / (1/σ₀² + N(a)/σ²)</source>
      <translation>对每个 a 从正态分布抽样：均值 Q(a)，方差 1 / (1/σ₀² + N(a)/σ²)</translation>
    </message>
    <message>
      <source>For each car that is moved.</source>
      <translation>每调运一辆车的费用。</translation>
    </message>
    <message>
      <source>For each episode:</source>
      <translation>对每个回合：</translation>
    </message>
    <message>
      <source>For each of n = {n} random steps from the buffer:</source>
      <translation>对从缓冲区随机抽取的 n = {n} 步中的每一步：</translation>
    </message>
    <message>
      <source>For each site that is more than half full after the move.</source>
      <translation>调运后车辆超过上限一半的租车点，每处收取此费用。</translation>
    </message>
    <message>
      <source>For each state S, until no value changes by θ:</source>
      <translation>对每个状态 S，直到价值的变化都小于 θ：</translation>
    </message>
    <message>
      <source>For each state s:</source>
      <translation>对每个状态 s：</translation>
    </message>
    <message>
      <source>For each step t, from first to last:</source>
      <translation>从前往后，对每一步 t：</translation>
    </message>
    <message>
      <source>For each step t:</source>
      <translation>对每一步 t：</translation>
    </message>
    <message>
      <source>For each step that has waited for n = {n} rewards, or for the end:</source>
      <translation>对已等到 n = {n} 个奖励或等到回合结束的每一步：</translation>
    </message>
    <message>
      <source>For each step, from last to first:</source>
      <translation>从后往前，对每一步：</translation>
    </message>
    <message>
      <source>For each step, until it ends:</source>
      <translation>对每一步，直到回合结束：</translation>
    </message>
    <message>
      <source>For random numbers, take the argument rng.</source>
      <translation>需要随机数时，请使用参数 rng。</translation>
    </message>
    <message>
      <source>For that step alone, with n = 1:</source>
      <translation>仅对这一步（n = 1）：</translation>
    </message>
    <message>
      <source>For {name}, give the table itself, or its file.</source>
      <translation>请为 {name} 给出表本身或它的文件。</translation>
    </message>
    <message>
      <source>Forbidden cells</source>
      <translation>禁区</translation>
    </message>
    <message>
      <source>Foreign</source>
      <translation>无关</translation>
    </message>
    <message>
      <source>Forest</source>
      <translation>森林管理</translation>
    </message>
    <message>
      <source>Forget these files.</source>
      <translation>清除这些文件的记录。</translation>
    </message>
    <message>
      <source>Forget what was learned, and begin again.</source>
      <translation>清除学到的内容，重新开始。</translation>
    </message>
    <message>
      <source>Forget where the states were dragged to, and lay them out again.</source>
      <translation>放弃拖动后的位置，重新排列各个状态。</translation>
    </message>
    <message>
      <source>Four directions</source>
      <translation>四方向</translation>
    </message>
    <message>
      <source>Four maps</source>
      <translation>四图对照</translation>
    </message>
    <message>
      <source>Four panes</source>
      <translation>四个窗格</translation>
    </message>
    <message>
      <source>Four rooms</source>
      <translation>四个房间</translation>
    </message>
    <message>
      <source>Four, or stay</source>
      <translation>四方向或不动</translation>
    </message>
    <message>
      <source>Fourier</source>
      <translation>傅里叶</translation>
    </message>
    <message>
      <source>Fourier, order {order}</source>
      <translation>傅里叶，{order} 阶</translation>
    </message>
    <message>
      <source>Frames</source>
      <translation>帧数</translation>
    </message>
    <message>
      <source>Frames a second</source>
      <translation>每秒帧数</translation>
    </message>
    <message>
      <source>Free moves</source>
      <translation>免费调运数</translation>
    </message>
    <message>
      <source>From 1 to {most}.</source>
      <translation>1 到 {most}。</translation>
    </message>
    <message>
      <source>From a file…</source>
      <translation>来自文件…</translation>
    </message>
    <message>
      <source>From a policy.csv</source>
      <translation>来自 policy.csv</translation>
    </message>
    <message>
      <source>From never moving a car, policy iteration finds the best policy in four rounds.</source>
      <translation>从不挪车的策略出发，策略迭代四轮就找到最优策略。</translation>
    </message>
    <message>
      <source>From state {place} it goes round for ever, and no episode ends.</source>
      <translation>从状态 {place} 起它会一直绕圈，回合永不结束。</translation>
    </message>
    <message>
      <source>From step {step:,} on:</source>
      <translation>从第 {step:,} 步起：</translation>
    </message>
    <message>
      <source>From the start, the greedy policy earns {value} and the best policy {best}.</source>
      <translation>从起点出发，贪心策略得到 {value}，最优策略得到 {best}。</translation>
    </message>
    <message>
      <source>From the textbook</source>
      <translation>教材中的特征</translation>
    </message>
    <message>
      <source>Frontier</source>
      <translation>搜索前沿</translation>
    </message>
    <message>
      <source>Frozen lake</source>
      <translation>冰湖</translation>
    </message>
    <message>
      <source>Frozen lake 4 x 4</source>
      <translation>冰湖 4 × 4</translation>
    </message>
    <message>
      <source>Frozen lake 8 x 8</source>
      <translation>冰湖 8 × 8</translation>
    </message>
    <message>
      <source>G is the return from step t on</source>
      <translation>G 是从第 t 步起的回报</translation>
    </message>
    <message>
      <source>GIF animation</source>
      <translation>GIF 动画</translation>
    </message>
    <message>
      <source>Gambler's problem</source>
      <translation>赌徒问题</translation>
    </message>
    <message>
      <source>Games and decisions</source>
      <translation>博弈与决策</translation>
    </message>
    <message>
      <source>Gamma and slip decide between a near exit and a rich one, and between a risky path and a safe one (Berkeley CS188, project 3).</source>
      <translation>选近的出口还是奖励高的出口，走险路还是稳路，由折扣因子和打滑概率决定（伯克利 CS188，项目 3）。</translation>
    </message>
    <message>
      <source>Garden</source>
      <translation>花园</translation>
    </message>
    <message>
      <source>Generate a world</source>
      <translation>生成世界</translation>
    </message>
    <message>
      <source>Generated</source>
      <translation>生成的世界</translation>
    </message>
    <message>
      <source>Generate…</source>
      <translation>生成…</translation>
    </message>
    <message>
      <source>Give 'world_file' from the lesson's folder, as in worlds/maze.toml.</source>
      <translation>world_file 应是相对于课程所在文件夹的路径，例如 worlds/maze.toml。</translation>
    </message>
    <message>
      <source>Give --algorithm NAME for each algorithm. See 'gridstudio list'.</source>
      <translation>请为每个算法给出 --algorithm NAME。参见“gridstudio list”。</translation>
    </message>
    <message>
      <source>Give --algorithm NAME, such as q-learning. See 'gridstudio list'.</source>
      <translation>请给出 --algorithm NAME，如 q-learning。参见“gridstudio list”。</translation>
    </message>
    <message>
      <source>Give --algorithm or --agent, not both.</source>
      <translation>--algorithm 和 --agent 只能给出一个。</translation>
    </message>
    <message>
      <source>Give 1 to {limit} axes, each with its own name.</source>
      <translation>请给出 1 到 {limit} 个坐标轴，名称各不相同。</translation>
    </message>
    <message>
      <source>Give a list of outcomes, each (probability, next_state, reward, done). One is {outcome}.</source>
      <translation>请给出结果的列表，每项为 (probability, next_state, reward, done)。其中一项是 {outcome}。</translation>
    </message>
    <message>
      <source>Give a policy as a list, an array or a dict by state.</source>
      <translation>请以列表、数组或以状态为键的字典给出策略。</translation>
    </message>
    <message>
      <source>Give a table or a policy to check.</source>
      <translation>请给出要检查的表或策略。</translation>
    </message>
    <message>
      <source>Give a world, a preset's name or a path, not {kind}.</source>
      <translation>请给出世界、预设名称或路径，而不是 {kind}。</translation>
    </message>
    <message>
      <source>Give advice on the run as it is now.</source>
      <translation>针对当前的运行给出建议。</translation>
    </message>
    <message>
      <source>Give an algorithm alone, or paired with a dict of its parameters.</source>
      <translation>请单独给出算法，或与其参数的 dict 成对给出。</translation>
    </message>
    <message>
      <source>Give an array of numbers, a dict by state, or the path of a file.</source>
      <translation>请给出数值数组、以状态为键的字典，或文件路径。</translation>
    </message>
    <message>
      <source>Give at least one world.</source>
      <translation>请至少给出一个世界。</translation>
    </message>
    <message>
      <source>Give each student of a class their own variant of a lesson, as homework.</source>
      <translation>把一节课布置成作业，全班每人一份不同的题目。</translation>
    </message>
    <message>
      <source>Give every choice a 'with', or else every choice a 'near'.</source>
      <translation>请给每个选项都加上“with”，或者都加上“near”。</translation>
    </message>
    <message>
      <source>Give one action here, not '{text}'.</source>
      <translation>这里只能写一个动作，而不是“{text}”。</translation>
    </message>
    <message>
      <source>Give q or v, not both.</source>
      <translation>q 和 v 只能给出其中一个。</translation>
    </message>
    <message>
      <source>Give the fact another name, in two or more small letters.</source>
      <translation>请给这项引用值另起名称，用两个以上的小写字母。</translation>
    </message>
    <message>
      <source>Give the length of a run either in episodes or in steps.</source>
      <translation>运行的长度请用回合数或步数之一给出。</translation>
    </message>
    <message>
      <source>Give the pane last clicked all the room. So does a double click on its title.</source>
      <translation>让最后点击的窗格占满空间。也可以双击其标题。</translation>
    </message>
    <message>
      <source>Give the world this size. It can be undone.</source>
      <translation>将世界调整为此大小。可以撤销。</translation>
    </message>
    <message>
      <source>Give this page the world, the learners and the view that the window has now.</source>
      <translation>把窗口中现在的世界、学习者和视图用于这一页。</translation>
    </message>
    <message>
      <source>Give up after</source>
      <translation>扫描上限</translation>
    </message>
    <message>
      <source>Give up, and read the explanation.</source>
      <translation>放弃作答，阅读解析。</translation>
    </message>
    <message>
      <source>Give {expression}.</source>
      <translation>请改用 {expression}。</translation>
    </message>
    <message>
      <source>Given</source>
      <translation>已知</translation>
    </message>
    <message>
      <source>Given the log's own earlier numbers, {wrong:,} of the first {count:,} updates are wrong.</source>
      <translation>按日志自己先前的数字来算，前 {count:,} 次更新中有 {wrong:,} 次是错的。</translation>
    </message>
    <message>
      <source>Go back</source>
      <translation>返回</translation>
    </message>
    <message>
      <source>Go back to a rule that you wrote.</source>
      <translation>回到你写过的某条规则。</translation>
    </message>
    <message>
      <source>Go back to the drawing.</source>
      <translation>返回绘图。</translation>
    </message>
    <message>
      <source>Go back to the last update that changed the inspected entry.</source>
      <translation>回到最近一次改变所查看表项的更新。</translation>
    </message>
    <message>
      <source>Go back to the last update that changed this entry.</source>
      <translation>回到最近一次改变此表项的更新。</translation>
    </message>
    <message>
      <source>Go back to the lesson.</source>
      <translation>回到课程。</translation>
    </message>
    <message>
      <source>Go back to the usual window.</source>
      <translation>回到平常的窗口。</translation>
    </message>
    <message>
      <source>Go back to this run, with its world and settings.</source>
      <translation>回到这次运行，连同它的世界和设置。</translation>
    </message>
    <message>
      <source>Go down the tree from S by:</source>
      <translation>从 S 按下式沿树向下：</translation>
    </message>
    <message>
      <source>Go on</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>Go on to the next update.</source>
      <translation>进入下一次更新。</translation>
    </message>
    <message>
      <source>Go on where it stopped.</source>
      <translation>从停下的地方继续。</translation>
    </message>
    <message>
      <source>Go on with a saved run, exactly where it was.</source>
      <translation>从保存的地方原样继续运行。</translation>
    </message>
    <message>
      <source>Go on with the lesson.</source>
      <translation>继续本课。</translation>
    </message>
    <message>
      <source>Go on with the version in this window.</source>
      <translation>继续使用此窗口中的版本。</translation>
    </message>
    <message>
      <source>Go on with this run, at full speed, for that long.</source>
      <translation>以全速把这次运行继续到那么多步。</translation>
    </message>
    <message>
      <source>Go on writing a lesson.</source>
      <translation>继续编写一门课程。</translation>
    </message>
    <message>
      <source>Go on, and lose the changes.</source>
      <translation>放弃更改并继续。</translation>
    </message>
    <message>
      <source>Go one step back. Every number is as it was.</source>
      <translation>后退一步。所有数字恢复原样。</translation>
    </message>
    <message>
      <source>Go to the next page.</source>
      <translation>翻到下一页。</translation>
    </message>
    <message>
      <source>Go to the previous page.</source>
      <translation>回到上一页。</translation>
    </message>
    <message>
      <source>Goal</source>
      <translation>终点</translation>
    </message>
    <message>
      <source>Goal reward</source>
      <translation>终点奖励</translation>
    </message>
    <message>
      <source>Goals and pits end nothing: they are ordinary cells that pay.</source>
      <translation>终点和陷阱不再结束回合，只是带奖励的普通格子。</translation>
    </message>
    <message>
      <source>Going left loses on average, but the best of B's ten noisy estimates looks like a gain. Q-learning is fooled, and Double Q-learning is not (Sutton &amp; Barto, Example 6.7).</source>
      <translation>向左平均是亏的，但 B 的十个带噪声的估计中，最大的那个看起来有利可图。Q-learning 会上当，Double Q-learning 不会（Sutton &amp; Barto，例 6.7）。</translation>
    </message>
    <message>
      <source>Gradient bandit</source>
      <translation>梯度赌博机</translation>
    </message>
    <message>
      <source>Grains</source>
      <translation>米粒</translation>
    </message>
    <message>
      <source>Graph (table MDP)</source>
      <translation>状态图（表格 MDP）</translation>
    </message>
    <message>
      <source>Greedy value</source>
      <translation>贪心价值</translation>
    </message>
    <message>
      <source>Grid</source>
      <translation>网格</translation>
    </message>
    <message>
      <source>Grid Studio</source>
      <translation>Grid Studio</translation>
    </message>
    <message>
      <source>Grid Studio closed with unsaved work on {name}, last changed {time}.</source>
      <translation>Grid Studio 上次关闭时，“{name}”有未保存的内容，最后修改于 {time}。</translation>
    </message>
    <message>
      <source>Grid Studio will close when the file is written.</source>
      <translation>文件写完后，Grid Studio 即关闭。</translation>
    </message>
    <message>
      <source>Grid Studio {theirs} made the export, perhaps on another system, and this is {ours}.</source>
      <translation>这些文件由 Grid Studio {theirs} 导出（也可能来自另一种系统），而当前版本是 {ours}。</translation>
    </message>
    <message>
      <source>Grid Studio {version}

See and understand tabular reinforcement learning.

The Chinese translation is model-written.</source>
      <translation>Grid Studio {version}

看见并理解表格型强化学习。

中文翻译由模型撰写。</translation>
    </message>
    <message>
      <source>Gridworlds</source>
      <translation>网格世界</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>Groups</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>Groups and tiles</source>
      <translation>分组与瓦片</translation>
    </message>
    <message>
      <source>Groups and tiles: the cells that share a weight.</source>
      <translation>分组与瓦片：共用一个权重的格子。</translation>
    </message>
    <message>
      <source>Gusts</source>
      <translation>阵风</translation>
    </message>
    <message>
      <source>Gymnasium cannot make {name}: {reason}</source>
      <translation>Gymnasium 无法创建 {name}：{reason}</translation>
    </message>
    <message>
      <source>Gymnasium has no environment '{name}'.</source>
      <translation>Gymnasium 中没有环境“{name}”。</translation>
    </message>
    <message>
      <source>Gymnasium has no one order for this world's actions. List them, as in {names}.</source>
      <translation>对于这个世界的动作，Gymnasium 没有唯一的顺序。请依次列出，例如 {names}。</translation>
    </message>
    <message>
      <source>Gymnasium's lakes have {order}: for that, give --actions gymnasium.</source>
      <translation>Gymnasium 的冰湖使用 {order}；要按此读取，请指定 --actions gymnasium。</translation>
    </message>
    <message>
      <source>Hand in a file</source>
      <translation>提交一个文件</translation>
    </message>
    <message>
      <source>Hand in a log</source>
      <translation>提交一份日志</translation>
    </message>
    <message>
      <source>Hand in a policy</source>
      <translation>提交一个策略</translation>
    </message>
    <message>
      <source>Hand in a policy, or a table whose greedy policy is optimal from the start.</source>
      <translation>请交一个策略，或一张表，其贪心策略从起点出发是最优的。</translation>
    </message>
    <message>
      <source>Hand in a table</source>
      <translation>提交一张表</translation>
    </message>
    <message>
      <source>Hand in the optimal V or Q table, right to within {tolerance:g}.</source>
      <translation>请交最优的 V 表或 Q 表，误差不超过 {tolerance:g}。</translation>
    </message>
    <message>
      <source>Hand in the painted policy's V or Q table, right to within {tolerance:g}.</source>
      <translation>请交所画策略的 V 表或 Q 表，误差不超过 {tolerance:g}。</translation>
    </message>
    <message>
      <source>Hand in the random policy's V or Q table, right to within {tolerance:g}.</source>
      <translation>请交随机策略的 V 表或 Q 表，误差不超过 {tolerance:g}。</translation>
    </message>
    <message>
      <source>Hand in {count:,} steps or more of {algorithm}, with this page's parameters, and the columns {columns}.</source>
      <translation>请交 {algorithm} 至少 {count:,} 步的日志，使用本页的参数，并含这些列：{columns}。</translation>
    </message>
    <message>
      <source>Hand out</source>
      <translation>布置</translation>
    </message>
    <message>
      <source>Hand out a lesson of your own.</source>
      <translation>布置你自己写的课程。</translation>
    </message>
    <message>
      <source>Hand out an assignment</source>
      <translation>布置作业</translation>
    </message>
    <message>
      <source>Hand out an assignment…</source>
      <translation>布置作业…</translation>
    </message>
    <message>
      <source>Have α and 1 − α changed places?</source>
      <translation>α 和 1 − α 是不是写反了？</translation>
    </message>
    <message>
      <source>Heads wins the stake.</source>
      <translation>掷出正面就赢得赌注。</translation>
    </message>
    <message>
      <source>Heatmaps show</source>
      <translation>热力图显示</translation>
    </message>
    <message>
      <source>Here a random walk takes about {steps:,} steps, so one move's part in the return is lost in the noise of all the others.</source>
      <translation>在这里随机游走约需 {steps:,} 步，所以某一步对回报的贡献被其余各步的噪声淹没了。</translation>
    </message>
    <message>
      <source>Hidden units</source>
      <translation>隐藏单元</translation>
    </message>
    <message>
      <source>Hide from the student</source>
      <translation>对学生隐藏</translation>
    </message>
    <message>
      <source>Hide this message.</source>
      <translation>隐藏此消息。</translation>
    </message>
    <message>
      <source>High, all actions are about as likely; low, the best is nearly certain.</source>
      <translation>温度高时各动作的概率相近；温度低时几乎必选最优动作。</translation>
    </message>
    <message>
      <source>Hint</source>
      <translation>提示</translation>
    </message>
    <message>
      <source>Hit each student's own target</source>
      <translation>达到每个学生各自的目标值</translation>
    </message>
    <message>
      <source>Hit or stick, knowing your sum, the dealer's card and whether you hold a usable ace. The deck is infinite (Sutton &amp; Barto, Example 5.1).</source>
      <translation>根据你的点数、庄家的明牌和有无可用的 A，决定要牌还是停牌。牌堆是无限的（Sutton &amp; Barto，例 5.1）。</translation>
    </message>
    <message>
      <source>Hold your own V or Q table against the exact one. Or drop it on the window.</source>
      <translation>将你自己的 V 表或 Q 表与精确值对照。也可以把文件拖到窗口上。</translation>
    </message>
    <message>
      <source>Hold your program, or let it go on.</source>
      <translation>暂停你的程序，或让它继续。</translation>
    </message>
    <message>
      <source>Holes</source>
      <translation>冰窟窿</translation>
    </message>
    <message>
      <source>How Q is drawn</source>
      <translation>Q 值的画法</translation>
    </message>
    <message>
      <source>How are the log's actions numbered? In Gymnasium's lakes, 0 is left.</source>
      <translation>日志中的动作是怎样编号的？在 Gymnasium 的冰湖中，0 是向左。</translation>
    </message>
    <message>
      <source>How estimates are kept. With anything but a table, states share their weights.</source>
      <translation>如何保存估计值。除表格以外，各状态都会共用权重。</translation>
    </message>
    <message>
      <source>How far an entry may be off.</source>
      <translation>每个表项允许的误差。</translation>
    </message>
    <message>
      <source>How far an entry may be off. Unset, it follows the digits that are written.</source>
      <translation>表项允许有多大偏差。不设置时，按所写的小数位数确定。</translation>
    </message>
    <message>
      <source>How far back an error reaches: 0 is one step, 1 is the whole episode.</source>
      <translation>误差能向前追溯多远：0 为一步，1 为整个回合。</translation>
    </message>
    <message>
      <source>How far each update moves an entry toward its target.</source>
      <translation>每次更新把表项向目标移动多少。</translation>
    </message>
    <message>
      <source>How far each update moves the preferences.</source>
      <translation>每次更新把动作偏好移动多少。</translation>
    </message>
    <message>
      <source>How far from its starting value an action's mean reward is believed to lie.</source>
      <translation>智能体认为动作的平均奖励离初始值有多远。</translation>
    </message>
    <message>
      <source>How far the learner goes from its beginning, before the number is read.</source>
      <translation>学习者从头运行多久之后再读取这个数。</translation>
    </message>
    <message>
      <source>How fast an animation plays.</source>
      <translation>动画的播放速度。</translation>
    </message>
    <message>
      <source>How fast the expected error is learned. It should be faster than the values.</source>
      <translation>学习期望误差的快慢。它应当比价值学得更快。</translation>
    </message>
    <message>
      <source>How large a bonus an action gets for having been tried little.</source>
      <translation>尝试次数少的动作能得到多大的加成。</translation>
    </message>
    <message>
      <source>How large is the painted shape?</source>
      <translation>所画的图形有多大？</translation>
    </message>
    <message>
      <source>How many actions there are.</source>
      <translation>动作的个数。</translation>
    </message>
    <message>
      <source>How many cells a group or a tile spans along each axis. 0 suits it to the world.</source>
      <translation>一个分组或瓦片在每个轴上跨多少格。0 表示按世界自动选择。</translation>
    </message>
    <message>
      <source>How many cells the wind blows the agent.</source>
      <translation>风把智能体吹动几格。</translation>
    </message>
    <message>
      <source>How many futures are tried out before each real move.</source>
      <translation>每个真实步之前模拟多少种未来。</translation>
    </message>
    <message>
      <source>How many imagined updates follow each real step.</source>
      <translation>每个真实步之后做多少次模拟更新。</translation>
    </message>
    <message>
      <source>How many of the latest steps the replay buffer keeps.</source>
      <translation>回放缓冲区保留最近的多少步。</translation>
    </message>
    <message>
      <source>How many places count.</source>
      <translation>要求精确到几位小数。</translation>
    </message>
    <message>
      <source>How many random steps judge a new leaf. Earlier searches value the rest.</source>
      <translation>用多少个随机步评估新的叶节点。其余部分用先前的搜索结果估值。</translation>
    </message>
    <message>
      <source>How many real rewards a target holds before it trusts the table.</source>
      <translation>目标中先用多少个真实奖励，之后才用表中的估计。</translation>
    </message>
    <message>
      <source>How many runs go on at once.</source>
      <translation>同时进行多少次运行。</translation>
    </message>
    <message>
      <source>How many seeds each setting is run with. Four times the runs halve an interval.</source>
      <translation>每组配置用多少个种子运行。次数增至四倍，置信区间减半。</translation>
    </message>
    <message>
      <source>How many sets of tiles cover the world, each shifted a little.</source>
      <translation>用多少层瓦片覆盖世界，每层稍有错位。</translation>
    </message>
    <message>
      <source>How many states lie in the row.</source>
      <translation>这一排状态的个数。</translation>
    </message>
    <message>
      <source>How many steps each update draws from the replay buffer.</source>
      <translation>每次更新从回放缓冲区抽取多少步。</translation>
    </message>
    <message>
      <source>How many steps the log must hold.</source>
      <translation>日志至少要有多少步。</translation>
    </message>
    <message>
      <source>How many updates follow each step in the world.</source>
      <translation>在世界中每走一步之后更新多少次。</translation>
    </message>
    <message>
      <source>How many updates pass before the target network is copied again.</source>
      <translation>每隔多少次更新重新复制一次目标网络。</translation>
    </message>
    <message>
      <source>How many updates to ask for.</source>
      <translation>要出多少道更新题。</translation>
    </message>
    <message>
      <source>How much is done.</source>
      <translation>已完成多少。</translation>
    </message>
    <message>
      <source>How much of it is done.</source>
      <translation>已完成多少。</translation>
    </message>
    <message>
      <source>How often the policy explores.</source>
      <translation>策略进行探索的概率。</translation>
    </message>
    <message>
      <source>How the agent comes to try actions that do not look best.</source>
      <translation>智能体如何去尝试看起来并非最优的动作。</translation>
    </message>
    <message>
      <source>If A was not greedy, clear the traces</source>
      <translation>若 A 不是贪心动作，清空资格迹</translation>
    </message>
    <message>
      <source>If that is meant, give watch a function for it, as in alpha=lambda: alpha.</source>
      <translation>如果这是有意的，请给 watch 传入一个函数，例如 alpha=lambda: alpha。</translation>
    </message>
    <message>
      <source>If the export comes from another system, some functions round differently there.</source>
      <translation>如果这些文件来自另一种系统，那里某些函数的舍入方式会有所不同。</translation>
    </message>
    <message>
      <source>If the rule changes {names}, that is neither rewound nor saved, and the same seed will not repeat the run. Keep what it learns in a gridstudio.table().</source>
      <translation>如果规则会修改 {names}，这些修改既不会回退也不会保存，相同的随机种子也无法重现这次运行。请把学到的内容放在 gridstudio.table() 中。</translation>
    </message>
    <message>
      <source>If the table began out there, train for longer. If it began at 0, and there are no traces, bonuses, other rewards or second table, look at the update.</source>
      <translation>如果表的初始值就在范围之外，请再多训练一些。如果初始值为 0，也没有用资格迹、探索奖励、不同的奖励设置或第二张表，请检查更新公式。</translation>
    </message>
    <message>
      <source>Imagined updates</source>
      <translation>模拟更新</translation>
    </message>
    <message>
      <source>Imagined: the reward and next state come from the model.</source>
      <translation>模拟更新：奖励和下一状态来自模型。</translation>
    </message>
    <message>
      <source>Importance sampling</source>
      <translation>重要性采样</translation>
    </message>
    <message>
      <source>Improve, for each state s:</source>
      <translation>改进，对每个状态 s：</translation>
    </message>
    <message>
      <source>Improvement: the actions that are worth this much now share the policy here.</source>
      <translation>策略改进：此处的概率现由达到此价值的动作平分。</translation>
    </message>
    <message>
      <source>In a table, an update moves only its own entries.</source>
      <translation>在表格中，一次更新只改变它自己的表项。</translation>
    </message>
    <message>
      <source>In one night, either way.</source>
      <translation>每晚任一方向的上限。</translation>
    </message>
    <message>
      <source>In place</source>
      <translation>就地</translation>
    </message>
    <message>
      <source>In planning, an action earns this times the root of the steps since its last try.</source>
      <translation>规划时，动作的额外奖励为此值乘以距上次尝试的步数的平方根。</translation>
    </message>
    <message>
      <source>In state {place} it may take {action}; the best is {best}. That costs {cost} each time.</source>
      <translation>在状态 {place} 它可能选择 {action}，最佳为 {best}，每次损失 {cost}。</translation>
    </message>
    <message>
      <source>In state {place} it takes {action}; the best is {best}. That costs {cost} each time.</source>
      <translation>在状态 {place} 它选择 {action}，最佳为 {best}，每次损失 {cost}。</translation>
    </message>
    <message>
      <source>In state {state} the policy needs one of that state's actions, or probabilities that are 0 or more and sum to 1.</source>
      <translation>在状态 {state}，策略须给出该状态的一个动作，或一组非负且和为 1 的概率。</translation>
    </message>
    <message>
      <source>In state {state}, with action {action}: {problem}</source>
      <translation>在状态 {state}、动作 {action} 处：{problem}</translation>
    </message>
    <message>
      <source>In state {state}: {problem}</source>
      <translation>在状态 {state} 处：{problem}</translation>
    </message>
    <message>
      <source>In the order {order}, it differs in {wrong:,} of them, by at most {error:.3g}.</source>
      <translation>若按 {order} 的顺序，则有 {wrong:,} 项不同，最多相差 {error:.3g}。</translation>
    </message>
    <message>
      <source>In the panes</source>
      <translation>在窗格中</translation>
    </message>
    <message>
      <source>In the second state, left and right are swapped. To an agent that cannot tell the states apart, the best policy is random (Sutton &amp; Barto, Example 13.1).</source>
      <translation>在第二个状态中，左右是颠倒的。对于分不清这些状态的智能体，最好的策略是随机策略（Sutton &amp; Barto，例 13.1）。</translation>
    </message>
    <message>
      <source>In the states that were not given, it is taken to act at its best.</source>
      <translation>在未给出的状态中，假定它按最优方式行动。</translation>
    </message>
    <message>
      <source>In use. It reloads when its file is saved.</source>
      <translation>正在使用。文件保存后会自动重新加载。</translation>
    </message>
    <message>
      <source>In use. Its parameters are under Setup.</source>
      <translation>正在使用。它的参数在“设置”页。</translation>
    </message>
    <message>
      <source>In {name}, P[state][action] must list (probability, next state, reward, terminated), with states and actions numbered from 0.</source>
      <translation>在 {name} 中，P[state][action] 必须列出（概率、下一状态、奖励、是否终止），状态和动作从 0 编号。</translation>
    </message>
    <message>
      <source>In {name}, initial_state_distrib must give each state a chance.</source>
      <translation>{name} 的 initial_state_distrib 必须为每个状态给出一个概率。</translation>
    </message>
    <message>
      <source>In {outcome}, the reward must be within ±{limit:g}, and its noise 0 or more.</source>
      <translation>在 {outcome} 中，奖励必须在 ±{limit:g} 以内，其噪声必须不小于 0。</translation>
    </message>
    <message>
      <source>In {steps:,} steps the agent has not once reached the goal, which is {distance:,} steps from the start.</source>
      <translation>走了 {steps:,} 步，智能体一次也没到过终点；终点距起点 {distance:,} 步。</translation>
    </message>
    <message>
      <source>Initialise the network of {tables} with random hidden weights</source>
      <translation>初始化 {tables} 的网络，隐藏层权重取随机值</translation>
    </message>
    <message>
      <source>Initialise the weights of {tables}; x(s) is 0 at terminal states</source>
      <translation>初始化 {tables} 的权重；终止状态的 x(s) 为 0</translation>
    </message>
    <message>
      <source>Initialise w, and A as {size:g} times the identity</source>
      <translation>初始化 w，并令 A 为单位矩阵的 {size:g} 倍</translation>
    </message>
    <message>
      <source>Initialise {tables}, with 0 at terminal states</source>
      <translation>初始化 {tables}，终止状态为 0</translation>
    </message>
    <message>
      <source>Initialise {table} for each action</source>
      <translation>初始化每个动作的 {table}</translation>
    </message>
    <message>
      <source>Inputs</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>Inspect</source>
      <translation>查看</translation>
    </message>
    <message>
      <source>Inspect a cell</source>
      <translation>查看格子</translation>
    </message>
    <message>
      <source>Is {name} a map, or a table of values to check?</source>
      <translation>{name} 是地图，还是要核对的价值表？</translation>
    </message>
    <message>
      <source>It allows for its own random moves, so it rightly prefers a safer route. A smaller ε makes it bolder.</source>
      <translation>它考虑到了自己的随机动作，所以有理由选更安全的路线。减小 ε 会让它更大胆。</translation>
    </message>
    <message>
      <source>It begins with a start and a goal. You can resize it later.</source>
      <translation>它一开始有一个起点和一个终点。之后可以调整大小。</translation>
    </message>
    <message>
      <source>It bumped into a wall or the edge.</source>
      <translation>它撞到了墙或边界。</translation>
    </message>
    <message>
      <source>It can do all that a Python program can do on this computer.</source>
      <translation>Python 程序在这台电脑上能做的事，它都能做。</translation>
    </message>
    <message>
      <source>It cannot be judged</source>
      <translation>无法评判</translation>
    </message>
    <message>
      <source>It cannot go against the arrow at {place}.</source>
      <translation>它不能逆着 {place} 的箭头走。</translation>
    </message>
    <message>
      <source>It chose {chosen} but slipped {actual}.</source>
      <translation>它选择了“{chosen}”，却滑向“{actual}”。</translation>
    </message>
    <message>
      <source>It decays no further than this.</source>
      <translation>衰减到此值为止。</translation>
    </message>
    <message>
      <source>It differs only where no episode acts, so a learner never updates it: {states}.</source>
      <translation>不同之处只在任何回合都不会采取动作的状态，学习者从不更新它们：{states}。</translation>
    </message>
    <message>
      <source>It does not have the answer by backup {steps:,}.</source>
      <translation>到第 {steps:,} 次更新仍没有答案。</translation>
    </message>
    <message>
      <source>It explores too little</source>
      <translation>探索太少</translation>
    </message>
    <message>
      <source>It fell off the cliff at ({row},{col}) and was sent back; the episode goes on.</source>
      <translation>它在 ({row},{col}) 坠崖，被送回起点；回合继续。</translation>
    </message>
    <message>
      <source>It fits a discount of {gamma:g}.</source>
      <translation>这与折扣因子 {gamma:g} 相符。</translation>
    </message>
    <message>
      <source>It fits a learning rate of 1/n, for each entry's n-th update.</source>
      <translation>它符合学习率 1/n，n 是各表项的更新次数。</translation>
    </message>
    <message>
      <source>It fits a learning rate of {alpha:g} with a discount of {gamma:g}.</source>
      <translation>它符合学习率 {alpha:g}、折扣因子 {gamma:g}。</translation>
    </message>
    <message>
      <source>It fits a learning rate of {alpha:g}.</source>
      <translation>这与学习率 {alpha:g} 相符。</translation>
    </message>
    <message>
      <source>It fits a table whose entries begin at {value:g}.</source>
      <translation>它符合表项初始值为 {value:g} 的情形。</translation>
    </message>
    <message>
      <source>It follows {name}. The lesson keeps a copy, for students who lack that file.</source>
      <translation>跟随文件 {name}。课程中留有副本，供没有该文件的学生使用。</translation>
    </message>
    <message>
      <source>It gave up before its values had converged.</source>
      <translation>它在价值收敛之前就放弃了。</translation>
    </message>
    <message>
      <source>It goes on from what it learned under the old rules. Reset begins afresh.</source>
      <translation>它会带着在旧规则下学到的东西继续。按“重置”可以从头开始。</translation>
    </message>
    <message>
      <source>It has been changed, but marking goes by {name}.</source>
      <translation>它被改动过，但批改以 {name} 为准。</translation>
    </message>
    <message>
      <source>It has far more cells than the other lines.</source>
      <translation>这一行的单元格比其他行多得多。</translation>
    </message>
    <message>
      <source>It has learned</source>
      <translation>它已经学会了</translation>
    </message>
    <message>
      <source>It has learned, but is not optimal</source>
      <translation>它已经学会了，但还不是最优</translation>
    </message>
    <message>
      <source>It has more cells than the header. Put quotes around a cell that has a comma in it.</source>
      <translation>这一行的单元格比表头多。含逗号的单元格请加引号。</translation>
    </message>
    <message>
      <source>It has more than {limit:,} outcomes.</source>
      <translation>它的结果超过 {limit:,} 个。</translation>
    </message>
    <message>
      <source>It has no route yet</source>
      <translation>它还没有路线</translation>
    </message>
    <message>
      <source>It has not begun</source>
      <translation>还没有开始</translation>
    </message>
    <message>
      <source>It has the answer by backup {needed:,}. It has made {steps:,}.</source>
      <translation>到第 {needed:,} 次更新它就有答案了。目前做了 {steps:,} 次。</translation>
    </message>
    <message>
      <source>It has the answer by backup {steps:,}.</source>
      <translation>到第 {steps:,} 次更新就有答案。</translation>
    </message>
    <message>
      <source>It has too few digits to tell. Write more of them, or give a tolerance.</source>
      <translation>位数太少，无法判断。请多写几位，或给出容差。</translation>
    </message>
    <message>
      <source>It has: {names}.</source>
      <translation>它有：{names}。</translation>
    </message>
    <message>
      <source>It holds</source>
      <translation>内容</translation>
    </message>
    <message>
      <source>It holds a policy, and no values.</source>
      <translation>其中是策略，而不是价值。</translation>
    </message>
    <message>
      <source>It holds only whole numbers, and the exact table does not.</source>
      <translation>表中全是整数，而精确的表并非如此。</translation>
    </message>
    <message>
      <source>It is by {student}, but for another assignment or version. It is not marked.</source>
      <translation>这是 {student} 的文件，但属于另一份作业或另一个版本，未批改。</translation>
    </message>
    <message>
      <source>It is close: no entry is off by more than {error:.2g}. Iterate for longer, or give a tolerance.</source>
      <translation>很接近了：各表项的偏差都不超过 {error:.2g}。请多迭代几轮，或给出容差。</translation>
    </message>
    <message>
      <source>It is multiplied by this after each episode.</source>
      <translation>每个回合结束后乘以此值。</translation>
    </message>
    <message>
      <source>It is near, but rounded too much or too early. Round only at the end.</source>
      <translation>很接近，但舍入过多或过早。请到最后再舍入。</translation>
    </message>
    <message>
      <source>It is neither a submission nor a table of student, question and answer.</source>
      <translation>它既不是提交文件，也不是含 student、question、answer 的表格。</translation>
    </message>
    <message>
      <source>It is off by one step: one step too few is counted.</source>
      <translation>差了一步：少算了一步。</translation>
    </message>
    <message>
      <source>It is off by one step: one step too many is counted.</source>
      <translation>差了一步：多算了一步。</translation>
    </message>
    <message>
      <source>It is off by one step: there is one discount too few.</source>
      <translation>差了一步：少打了一次折扣。</translation>
    </message>
    <message>
      <source>It is off by one step: there is one discount too many. The first reward counts in full.</source>
      <translation>差了一步：多打了一次折扣。第一个奖励不打折扣。</translation>
    </message>
    <message>
      <source>It is off by one: this is the number one step, episode or sweep earlier.</source>
      <translation>差了一次：这是早一步、一个回合或一轮扫描时的数。</translation>
    </message>
    <message>
      <source>It is off by one: this is the number one step, episode or sweep later.</source>
      <translation>差了一次：这是晚一步、一个回合或一轮扫描时的数。</translation>
    </message>
    <message>
      <source>It is still at work after {steps:,} backups. Sweeps are slow where episodes are long, as a poor policy's are.</source>
      <translation>更新 {steps:,} 次之后它仍未完成。回合很长时扫描就慢，差的策略正是如此。</translation>
    </message>
    <message>
      <source>It is too large to judge, and has no points.</source>
      <translation>答案过大，无法评判，不得分。</translation>
    </message>
    <message>
      <source>It is wanted {precision}.</source>
      <translation>要求：{precision}。</translation>
    </message>
    <message>
      <source>It keeps to what it knows. Its favourite action has {most:,} tries, and one that the best policy takes has {fewest:,}.</source>
      <translation>它只做熟悉的选择。最常选的动作试了 {most:,} 次，而最优策略的某个动作只试了 {fewest:,} 次。</translation>
    </message>
    <message>
      <source>It learns a policy, and no values that could be held against a fit.</source>
      <translation>它学的是策略，没有可与拟合结果对照的价值。</translation>
    </message>
    <message>
      <source>It learns only from the end of an episode, back to the last move that was not greedy. On a long route, next to nothing gets back to the start.</source>
      <translation>它只从回合的末尾学起，最多回溯到最后一个非贪心的动作。路线一长，几乎什么都传不回起点。</translation>
    </message>
    <message>
      <source>It learns only when an episode is over, and credits each move with all that followed.</source>
      <translation>它只在回合结束时学习，并把此后发生的一切都算在每一步头上。</translation>
    </message>
    <message>
      <source>It learns, and loses it again</source>
      <translation>学会了又丢掉</translation>
    </message>
    <message>
      <source>It makes whatever has paid so far more likely, and soon tries little else.</source>
      <translation>它提高至今有回报的动作的概率，很快就几乎不再尝试别的。</translation>
    </message>
    <message>
      <source>It misses the true area, as about one in twenty does.</source>
      <translation>它没有包含真实面积，大约每二十次会有一次这样。</translation>
    </message>
    <message>
      <source>It must</source>
      <translation>要求</translation>
    </message>
    <message>
      <source>It names no states, so they were read in the order {states}.</source>
      <translation>表中没有状态名称，因此按以下顺序读取：{states}。</translation>
    </message>
    <message>
      <source>It names no student or no question.</source>
      <translation>没有写明学生或题号。</translation>
    </message>
    <message>
      <source>It needs far longer</source>
      <translation>它需要久得多</translation>
    </message>
    <message>
      <source>It often misses the goal</source>
      <translation>它常常到不了终点</translation>
    </message>
    <message>
      <source>It only needs longer</source>
      <translation>它只是需要更久</translation>
    </message>
    <message>
      <source>It picked a flower.</source>
      <translation>它摘到一朵花。</translation>
    </message>
    <message>
      <source>It picked up the {colour} key.</source>
      <translation>它拾起了{colour}钥匙。</translation>
    </message>
    <message>
      <source>It reads a variable that may not have been set.</source>
      <translation>它读取了一个可能尚未赋值的变量。</translation>
    </message>
    <message>
      <source>It searches afresh at each move, and its random rollouts see little of the way.</source>
      <translation>它每走一步都重新搜索，而随机推演看不到多远。</translation>
    </message>
    <message>
      <source>It seeks only the cheapest way to a goal. It does not weigh rewards or risks.</source>
      <translation>它只找通往终点代价最小的路，不权衡奖励和风险。</translation>
    </message>
    <message>
      <source>It shares weights between states, learns from its own estimates, and follows another policy than the one that it values. Here those three together drive the weights away, however small α is.</source>
      <translation>它在状态之间共用权重，从自己的估计值中学习，而且遵循的策略不是它所评估的策略。在这里，这三者合在一起使权重发散，α 再小也是如此。</translation>
    </message>
    <message>
      <source>It shows no greedy policy of its own.</source>
      <translation>它不提供自己的贪心策略。</translation>
    </message>
    <message>
      <source>It stopped early: these are the values after about {sweeps:,} sweeps from zero, at gamma = {gamma:g}. Sweep until they stop changing.</source>
      <translation>迭代停得太早：这是 gamma = {gamma:g} 时从零开始扫描约 {sweeps:,} 次后的价值。请扫描到价值不再变化为止。</translation>
    </message>
    <message>
      <source>It stopped early: these are the values after sweep {sweeps:,} from zero, at gamma = {gamma:g}. Sweep until they stop changing.</source>
      <translation>迭代停得太早：这是 gamma = {gamma:g} 时从零开始第 {sweeps:,} 次扫描后的价值。请扫描到价值不再变化为止。</translation>
    </message>
    <message>
      <source>It stopped with a greedy policy that is not optimal.</source>
      <translation>它停止时，贪心策略并非最优。</translation>
    </message>
    <message>
      <source>It stops as soon as no value changes by θ = {theta:g}.</source>
      <translation>只要没有价值的变化达到 θ = {theta:g}，它就停止。</translation>
    </message>
    <message>
      <source>It takes far more steps to the goal than it needs.</source>
      <translation>它到终点所用的步数远多于必要。</translation>
    </message>
    <message>
      <source>It takes too long to judge, and has no points.</source>
      <translation>评判耗时过长，不得分。</translation>
    </message>
    <message>
      <source>It values the start at {value}; the exact value is {exact}.</source>
      <translation>它对起点的估值是 {value}；精确值是 {exact}。</translation>
    </message>
    <message>
      <source>It was blown by the wind.</source>
      <translation>它被风吹动了。</translation>
    </message>
    <message>
      <source>It was read as a policy. If it holds values, give the policy 'optimal' too.</source>
      <translation>已按策略读取。如果其中是价值，请同时把策略指定为“optimal”（最优价值）。</translation>
    </message>
    <message>
      <source>It was read as values. If it is a policy, give it as the policy alone.</source>
      <translation>已按价值读取。如果它是策略，请只把它作为策略给出。</translation>
    </message>
    <message>
      <source>It was teleported.</source>
      <translation>它被传送了。</translation>
    </message>
    <message>
      <source>It would get there in the end</source>
      <translation>它最终也能学会</translation>
    </message>
    <message>
      <source>Its RMS error is {share}% of the RMS of the exact values.</source>
      <translation>它的均方根误差是精确值均方根的 {share}%。</translation>
    </message>
    <message>
      <source>Its actions were read as {order}. If they are not, give the action order (--actions).</source>
      <translation>动作按 {order} 的顺序读取。如果不是这样，请给出动作顺序（--actions）。</translation>
    </message>
    <message>
      <source>Its answer takes long to work out. With 'vary', it varies even so.</source>
      <translation>它的答案计算耗时较长。设置“vary”后，仍会因人而异。</translation>
    </message>
    <message>
      <source>Its bound was the highest: {working}.</source>
      <translation>它的上界最高：{working}。</translation>
    </message>
    <message>
      <source>Its choices stand for the numbers of this very world.</source>
      <translation>它的选项对应的正是这个世界的数值。</translation>
    </message>
    <message>
      <source>Its columns do: transpose each action's matrix.</source>
      <translation>它的各列之和为 1：请转置每个动作的矩阵。</translation>
    </message>
    <message>
      <source>Its conditions might be impossible to meet with other numbers.</source>
      <translation>换成别的数值，它的条件可能无法满足。</translation>
    </message>
    <message>
      <source>Its costs were read as negative rewards.</source>
      <translation>其中的代价已读作负的奖励。</translation>
    </message>
    <message>
      <source>Its draw was the highest: {draw}, from the belief {mean} ± {spread}.</source>
      <translation>它的抽样值最高：{draw}，抽自信念 {mean} ± {spread}。</translation>
    </message>
    <message>
      <source>Its entry is now {value}.</source>
      <translation>该表项现在是 {value}。</translation>
    </message>
    <message>
      <source>Its key opened the {colour} door.</source>
      <translation>它用钥匙打开了{colour}门。</translation>
    </message>
    <message>
      <source>Its model keeps only the last outcome of each action, and here outcomes are left to chance. So it plans with a world that is not this one.</source>
      <translation>它的模型只记住每个动作最近一次的结果，而这里的结果是随机的。所以它据以规划的并不是这个世界。</translation>
    </message>
    <message>
      <source>Its numbers are about twice the exact ones on the way. That is right for Q1 + Q2 of Double Q-learning, whose estimate is half the sum.</source>
      <translation>沿途的数值约为精确值的两倍。这对双 Q 学习的 Q1 + Q2 是正确的，其估计值是两者之和的一半。</translation>
    </message>
    <message>
      <source>Its numbers are impossible for a correct learner: {fact}</source>
      <translation>正确的学习者不可能得到这些数值：{fact}</translation>
    </message>
    <message>
      <source>Its numbers are near those of its own policy while it explores, with ε about {epsilon:g}.</source>
      <translation>数值接近它自己的策略在探索时的价值，ε 约为 {epsilon:g}。</translation>
    </message>
    <message>
      <source>Its numbers have converged on the way. Elsewhere some differ, as a learner's do where it seldom goes.</source>
      <translation>沿途的数值已经收敛。别处有些不同，学习者在很少去的地方通常如此。</translation>
    </message>
    <message>
      <source>Its numbers have not converged.</source>
      <translation>数值尚未收敛。</translation>
    </message>
    <message>
      <source>Its numbers lie outside the range of returns: {fact}</source>
      <translation>数值超出了回报的范围：{fact}</translation>
    </message>
    <message>
      <source>Its numbers look converged: on the way they are off by {error:.2g} on average.</source>
      <translation>数值看起来已收敛：沿途平均误差为 {error:.2g}。</translation>
    </message>
    <message>
      <source>Its numbers look under-trained: it values the start at {yours:.4g}, and the exact value is {exact:.4g}.</source>
      <translation>数值看起来训练不足：它估计起点价值为 {yours:.4g}，精确值为 {exact:.4g}。</translation>
    </message>
    <message>
      <source>Its own policy</source>
      <translation>自身策略</translation>
    </message>
    <message>
      <source>Its policy is not the best</source>
      <translation>它的策略不是最优的</translation>
    </message>
    <message>
      <source>Its questions were worded otherwise. It is marked.</source>
      <translation>其中题目的措辞有所不同。已批改。</translation>
    </message>
    <message>
      <source>Its route is not the best</source>
      <translation>它的路线不是最优的</translation>
    </message>
    <message>
      <source>Its route misses the goal</source>
      <translation>它的路线到不了终点</translation>
    </message>
    <message>
      <source>Its run turns on how exp or log is rounded, so a student on another system may see another answer. Ask about a shorter run, or many.</source>
      <translation>它的运行结果取决于 exp 或 log 如何舍入，其他系统上的学生可能看到别的答案。请改问较短的运行，或多次运行的平均。</translation>
    </message>
    <message>
      <source>Its settings were changed at step {step:,}.</source>
      <translation>它的设置在第 {step:,} 步被改过。</translation>
    </message>
    <message>
      <source>Its sweeps do not end on the exact answer</source>
      <translation>它的扫描没有停在精确答案上</translation>
    </message>
    <message>
      <source>Its table is from before a change</source>
      <translation>它的表格还是改动之前的</translation>
    </message>
    <message>
      <source>Its targets include its own random moves, which blur small differences.</source>
      <translation>它的目标里含有自己的随机动作，细小的差别因此变得模糊。</translation>
    </message>
    <message>
      <source>Its text compares one reward with another.</source>
      <translation>它的文字比较了不同奖励的大小。</translation>
    </message>
    <message>
      <source>Its text quotes {number}, which may be a result.</source>
      <translation>正文提到了 {number}，它可能是一个计算结果。</translation>
    </message>
    <message>
      <source>Its updates overshoot, and each error makes the next one larger.</source>
      <translation>它的更新矫枉过正，每个误差都使下一个更大。</translation>
    </message>
    <message>
      <source>Its values are not the exact ones</source>
      <translation>它的价值还不是精确值</translation>
    </message>
    <message>
      <source>Its values are scored once you say what it converges to.</source>
      <translation>写明它收敛到什么之后，才会为它的价值评分。</translation>
    </message>
    <message>
      <source>Its way of choosing actions is no fixed policy, so there is nothing to fit.</source>
      <translation>它选择动作的方式不是固定的策略，因此无从拟合。</translation>
    </message>
    <message>
      <source>Its words</source>
      <translation>选项文字</translation>
    </message>
    <message>
      <source>JSON or printed text may have {size} MB, and {limit:,} brackets, quotes and colons. Save a larger table as CSV or with numpy.save.</source>
      <translation>JSON 或打印出的文本最多 {size} MB，括号、引号和冒号最多 {limit:,} 个。更大的表请存为 CSV，或用 numpy.save 保存。</translation>
    </message>
    <message>
      <source>Jack's car rental</source>
      <translation>杰克租车问题</translation>
    </message>
    <message>
      <source>Japanese (Shift JIS)</source>
      <translation>日文（Shift JIS）</translation>
    </message>
    <message>
      <source>Judge each return against the state's usual one, which α learns.</source>
      <translation>把每个回报与该状态通常的回报相比，后者以 α 学得。</translation>
    </message>
    <message>
      <source>Judge each reward against the mean of all so far.</source>
      <translation>把每个奖励与迄今所有奖励的均值作比较。</translation>
    </message>
    <message>
      <source>Keep both versions.</source>
      <translation>两个版本都保留。</translation>
    </message>
    <message>
      <source>Keep both.</source>
      <translation>两份都保留。</translation>
    </message>
    <message>
      <source>Keep it, and ask again.</source>
      <translation>先保留，下次再询问。</translation>
    </message>
    <message>
      <source>Keep mine</source>
      <translation>保留我的</translation>
    </message>
    <message>
      <source>Keep only the first learner.</source>
      <translation>只保留第一个学习者。</translation>
    </message>
    <message>
      <source>Keep the step in the replay buffer</source>
      <translation>把这一步存入回放缓冲区</translation>
    </message>
    <message>
      <source>Keep the world as it is now, whatever becomes of the file.</source>
      <translation>保留现在的世界，不再受该文件影响。</translation>
    </message>
    <message>
      <source>Keep this text.</source>
      <translation>保留这段代码。</translation>
    </message>
    <message>
      <source>Keep those files, and export nothing.</source>
      <translation>保留那些文件，不导出。</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>钥匙</translation>
    </message>
    <message>
      <source>Key and door</source>
      <translation>钥匙与门</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Kind of experiment</source>
      <translation>实验类型</translation>
    </message>
    <message>
      <source>King's moves in a wind that is now one weaker and now one stronger (Sutton &amp; Barto, Exercise 6.10).</source>
      <translation>八方向移动，风力时而弱一级，时而强一级（Sutton &amp; Barto，练习 6.10）。</translation>
    </message>
    <message>
      <source>Korean</source>
      <translation>韩文</translation>
    </message>
    <message>
      <source>LSTD would have {count:,} features; the limit is {limit:,}. Choose a representation with fewer, such as groups.</source>
      <translation>LSTD 将有 {count:,} 个特征；上限是 {limit:,}。请选择特征更少的表示方式，例如分组。</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言 (Language)</translation>
    </message>
    <message>
      <source>Larger brush</source>
      <translation>增大画笔</translation>
    </message>
    <message>
      <source>Largest change</source>
      <translation>最大变化</translation>
    </message>
    <message>
      <source>Largest learned value</source>
      <translation>学到的最大价值</translation>
    </message>
    <message>
      <source>Last update</source>
      <translation>上一次更新</translation>
    </message>
    <message>
      <source>Later</source>
      <translation>以后再说</translation>
    </message>
    <message>
      <source>Layers</source>
      <translation>图层</translation>
    </message>
    <message>
      <source>Learn from</source>
      <translation>学习方式</translation>
    </message>
    <message>
      <source>Learn from random steps of the past. Without it, only from the step just made.</source>
      <translation>从随机抽取的过去经验中学习。关闭后只从刚走的这一步学习。</translation>
    </message>
    <message>
      <source>Learn from step</source>
      <translation>开始学习的步数</translation>
    </message>
    <message>
      <source>Learned</source>
      <translation>学到的值</translation>
    </message>
    <message>
      <source>Learned beside exact</source>
      <translation>学到的与精确的并排</translation>
    </message>
    <message>
      <source>Learned now</source>
      <translation>当前所学</translation>
    </message>
    <message>
      <source>Learned value, V or Q</source>
      <translation>学到的价值（V 或 Q）</translation>
    </message>
    <message>
      <source>Learned values</source>
      <translation>学到的价值</translation>
    </message>
    <message>
      <source>Learned, with {tried} of {count} actions tried</source>
      <translation>学到的结果：{count} 个动作试过 {tried} 个</translation>
    </message>
    <message>
      <source>Learner</source>
      <translation>学习者</translation>
    </message>
    <message>
      <source>Learner {number}</source>
      <translation>学习者 {number}</translation>
    </message>
    <message>
      <source>Learners in the race</source>
      <translation>参赛的学习者</translation>
    </message>
    <message>
      <source>Learning rate α</source>
      <translation>学习率 α</translation>
    </message>
    <message>
      <source>Learns toward the action that it really takes next, exploring included.</source>
      <translation>更新目标取下一步实际采取的动作，探索也算在内。</translation>
    </message>
    <message>
      <source>Learns toward the average of the next actions, so that chance adds less noise.</source>
      <translation>更新目标取下一步各动作的期望，噪声更小。</translation>
    </message>
    <message>
      <source>Learns toward the best next action, whichever one it then takes.</source>
      <translation>目标取下一步的最优动作，不论实际选哪个。</translation>
    </message>
    <message>
      <source>Learns where each action leads in the long run, apart from what pays there.</source>
      <translation>学习每个动作长远会通向哪里，与那里的奖励分开学。</translation>
    </message>
    <message>
      <source>Least-squares TD (LSTD)</source>
      <translation>最小二乘 TD（LSTD）</translation>
    </message>
    <message>
      <source>Leave (Esc)</source>
      <translation>退出（Esc）</translation>
    </message>
    <message>
      <source>Leave it empty to fit the curves.</source>
      <translation>留空则随曲线自动调整。</translation>
    </message>
    <message>
      <source>Leave out first</source>
      <translation>略去开头回合</translation>
    </message>
    <message>
      <source>Leave the race</source>
      <translation>退出竞赛</translation>
    </message>
    <message>
      <source>Leave this lesson or exercise.</source>
      <translation>退出本课或练习。</translation>
    </message>
    <message>
      <source>Leave this to the student.</source>
      <translation>把这一项交给学生决定。</translation>
    </message>
    <message>
      <source>Left</source>
      <translation>左</translation>
    </message>
    <message>
      <source>Left out, as not always optimal: {count:,}</source>
      <translation>未能每次达到最优而略去：{count:,}</translation>
    </message>
    <message>
      <source>Left reward</source>
      <translation>左端奖励</translation>
    </message>
    <message>
      <source>Left to run, it has the answer at times, but its entries never come to rest.</source>
      <translation>继续运行下去，它有时能得到答案，但表项始终静不下来。</translation>
    </message>
    <message>
      <source>Left to run, this one recovers by about step {step:,}.</source>
      <translation>若继续运行，它大约到第 {step:,} 步才能恢复。</translation>
    </message>
    <message>
      <source>Length in</source>
      <translation>长度单位</translation>
    </message>
    <message>
      <source>Lesson</source>
      <translation>本课</translation>
    </message>
    <message>
      <source>Lesson title</source>
      <translation>课程标题</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>课程</translation>
    </message>
    <message>
      <source>Lessons and assignments</source>
      <translation>课程和作业</translation>
    </message>
    <message>
      <source>Let each flower be picked once</source>
      <translation>每朵花只能摘一次</translation>
    </message>
    <message>
      <source>Let episodes begin in this state.</source>
      <translation>让回合从这个状态开始。</translation>
    </message>
    <message>
      <source>Let every door be opened</source>
      <translation>让每扇门都能打开</translation>
    </message>
    <message>
      <source>Let flowers regrow</source>
      <translation>让花再生</translation>
    </message>
    <message>
      <source>Let flowers regrow, and set γ to {gamma}</source>
      <translation>让花再生，并将 γ 设为 {gamma}</translation>
    </message>
    <message>
      <source>Let go on a state, or on an empty place.</source>
      <translation>在某个状态上或空白处松开。</translation>
    </message>
    <message>
      <source>Let this differ between students.</source>
      <translation>让这一项因学生而异。</translation>
    </message>
    <message>
      <source>Let your program take one step and update.</source>
      <translation>让你的程序走一步并更新一次。</translation>
    </message>
    <message>
      <source>Lie within bounds</source>
      <translation>落在某个范围内</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Line</source>
      <translation>直线</translation>
    </message>
    <message>
      <source>Line {line} (step {step:,}) is the first to go wrong: {entry} should be {ours}, and the log has {theirs}.</source>
      <translation>第 {line} 行（第 {step:,} 步）最先出错：{entry} 应为 {ours}，日志中却是 {theirs}。</translation>
    </message>
    <message>
      <source>Line {line} has no student, and is left out.</source>
      <translation>第 {line} 行没有学生，已略过。</translation>
    </message>
    <message>
      <source>Line {line} of {file} cannot be compiled, so the rule runs as plain Python, which is far slower. {reason}</source>
      <translation>{file} 的第 {line} 行无法编译，因此该规则按普通 Python 运行，速度会慢很多。{reason}</translation>
    </message>
    <message>
      <source>Line {line} of {file}:</source>
      <translation>{file} 第 {line} 行：</translation>
    </message>
    <message>
      <source>Line {line}: {problem}</source>
      <translation>第 {line} 行：{problem}</translation>
    </message>
    <message>
      <source>Lines drawn with +, - and | were read as walls.</source>
      <translation>已将用 +、- 和 | 画的线读作墙。</translation>
    </message>
    <message>
      <source>List every command's keys.</source>
      <translation>列出所有命令的快捷键。</translation>
    </message>
    <message>
      <source>Load an agent</source>
      <translation>加载智能体</translation>
    </message>
    <message>
      <source>Load my own rule or agent…</source>
      <translation>加载我的规则或智能体…</translation>
    </message>
    <message>
      <source>Lock the colour scale, so that a colour keeps its value from run to run.</source>
      <translation>锁定色标，使同一颜色在各次运行中表示同一价值。</translation>
    </message>
    <message>
      <source>Lock the colours</source>
      <translation>锁定颜色</translation>
    </message>
    <message>
      <source>Log</source>
      <translation>错误日志</translation>
    </message>
    <message>
      <source>Longest jump</source>
      <translation>最大跳跃距离</translation>
    </message>
    <message>
      <source>Look again</source>
      <translation>重新查看</translation>
    </message>
    <message>
      <source>Look for a sum that is never reset, a missing − Q(S, A), a wrong sign, or a step size that is above 1, as accumulating traces can make it.</source>
      <translation>请检查：是否有从未清零的累加、漏掉了 − Q(S, A)、符号写反，或步长大于 1（累积资格迹可能造成这种情况）。</translation>
    </message>
    <message>
      <source>Look for work that was left unsaved by a crash.</source>
      <translation>查找因崩溃而未保存的内容。</translation>
    </message>
    <message>
      <source>Looking at the run</source>
      <translation>正在查看这次运行</translation>
    </message>
    <message>
      <source>Looking for the last update</source>
      <translation>正在查找最近一次更新</translation>
    </message>
    <message>
      <source>Loops</source>
      <translation>环路</translation>
    </message>
    <message>
      <source>Loss</source>
      <translation>损失</translation>
    </message>
    <message>
      <source>Loss and true error</source>
      <translation>损失与真实误差</translation>
    </message>
    <message>
      <source>Loss of DQN</source>
      <translation>DQN 的损失</translation>
    </message>
    <message>
      <source>Lower the speed.</source>
      <translation>降低速度。</translation>
    </message>
    <message>
      <source>Lowest</source>
      <translation>下限</translation>
    </message>
    <message>
      <source>MATLAB, HDF5, Parquet and gzip files are not read. Save it as CSV or .npy.</source>
      <translation>不能读取 MATLAB、HDF5、Parquet 和 gzip 文件。请另存为 CSV 或 .npy。</translation>
    </message>
    <message>
      <source>Make a new page of the world, the learners and the view that the window has now.</source>
      <translation>用窗口中现在的世界、学习者和视图新建一页。</translation>
    </message>
    <message>
      <source>Make a random maze, rooms, caves or a frozen lake.</source>
      <translation>随机生成迷宫、房间、洞穴或冰湖。</translation>
    </message>
    <message>
      <source>Make a worksheet</source>
      <translation>生成练习卷</translation>
    </message>
    <message>
      <source>Make a worksheet…</source>
      <translation>生成练习卷…</translation>
    </message>
    <message>
      <source>Make it two-way</source>
      <translation>改为双向</translation>
    </message>
    <message>
      <source>Make one move or one update, and explain it.</source>
      <translation>走一步或做一次更新，并加以解释。</translation>
    </message>
    <message>
      <source>Make the undone change again.</source>
      <translation>恢复已撤销的更改。</translation>
    </message>
    <message>
      <source>Make this change to the world.</source>
      <translation>把这项修改应用到世界。</translation>
    </message>
    <message>
      <source>Make this change. It can be undone.</source>
      <translation>做此更改。可以撤销。</translation>
    </message>
    <message>
      <source>Makes an action more likely if it paid more than the mean, and less if not.</source>
      <translation>动作的奖励高于平均就提高其概率，否则降低。</translation>
    </message>
    <message>
      <source>Making a worksheet</source>
      <translation>正在生成练习卷</translation>
    </message>
    <message>
      <source>Many kinds of cell in one place: pick the flowers, mind the cliff and the pits, and let the wind and the teleport carry you to the goal.</source>
      <translation>多种格子汇聚一处：采花，当心悬崖和陷阱，让风和传送门把你送到终点。</translation>
    </message>
    <message>
      <source>Map</source>
      <translation>地图</translation>
    </message>
    <message>
      <source>Mark</source>
      <translation>批改</translation>
    </message>
    <message>
      <source>Mark a zip, a form's table, or one submission.</source>
      <translation>批改一个 zip、问卷表格或一份提交文件。</translation>
    </message>
    <message>
      <source>Mark all that is in a folder.</source>
      <translation>批改一个文件夹里的全部内容。</translation>
    </message>
    <message>
      <source>Mark submissions</source>
      <translation>批改作业</translation>
    </message>
    <message>
      <source>Mark submissions…</source>
      <translation>批改作业…</translation>
    </message>
    <message>
      <source>Mark the submissions, and write the results.</source>
      <translation>批改作业，并写出结果。</translation>
    </message>
    <message>
      <source>Mark what the class has handed in, and name each student's mistakes.</source>
      <translation>批改全班交上来的作业，并指出每名学生的错误。</translation>
    </message>
    <message>
      <source>Marked: the cells in question.</source>
      <translation>已标出：相关的格子。</translation>
    </message>
    <message>
      <source>Marked: the goal that is passed over.</source>
      <translation>已标出：被放弃的终点。</translation>
    </message>
    <message>
      <source>Marked: the loop.</source>
      <translation>已标出：这个圈子。</translation>
    </message>
    <message>
      <source>Marked: what no episode can reach.</source>
      <translation>已标出：任何回合都到不了的地方。</translation>
    </message>
    <message>
      <source>Marked: where it goes round for ever.</source>
      <translation>已标出：它永远兜圈子的地方。</translation>
    </message>
    <message>
      <source>Marked: where it has hardly tried the best action.</source>
      <translation>已标出：它几乎没试过最优动作的地方。</translation>
    </message>
    <message>
      <source>Marked: where it has never been.</source>
      <translation>已标出：它从未到过的地方。</translation>
    </message>
    <message>
      <source>Marked: where it spends most of its time.</source>
      <translation>已标出：它停留最久的地方。</translation>
    </message>
    <message>
      <source>Marked: where less than 1% of the goal's reward is left.</source>
      <translation>已标出：终点的奖励剩下不到 1% 的地方。</translation>
    </message>
    <message>
      <source>Marked: where most of that error is.</source>
      <translation>已标出：这部分误差集中的地方。</translation>
    </message>
    <message>
      <source>Marked: where most of the error is.</source>
      <translation>已标出：误差集中的地方。</translation>
    </message>
    <message>
      <source>Marked: where on its way it may take a worse action.</source>
      <translation>已标出：途中它可能选较差动作的地方。</translation>
    </message>
    <message>
      <source>Marked: where on the best route that fit takes a worse action.</source>
      <translation>已标出：最佳路线上该拟合会选择较差动作的地方。</translation>
    </message>
    <message>
      <source>Marked: where the best policy ends.</source>
      <translation>已标出：最优策略结束的地方。</translation>
    </message>
    <message>
      <source>Marked: where the greedy action keeps changing.</source>
      <translation>已标出：贪心动作不断改变的地方。</translation>
    </message>
    <message>
      <source>Marked: {marked} of {count} students.</source>
      <translation>已批改 {marked}/{count} 名学生。</translation>
    </message>
    <message>
      <source>Marks</source>
      <translation>成绩</translation>
    </message>
    <message>
      <source>Maximization bias</source>
      <translation>最大化偏差</translation>
    </message>
    <message>
      <source>Maze</source>
      <translation>迷宫</translation>
    </message>
    <message>
      <source>Mazes</source>
      <translation>迷宫</translation>
    </message>
    <message>
      <source>Mean error</source>
      <translation>平均误差</translation>
    </message>
    <message>
      <source>Mean error of the first 10 episodes</source>
      <translation>前 10 个回合的平均误差</translation>
    </message>
    <message>
      <source>Mean length of an episode</source>
      <translation>每回合的平均步数</translation>
    </message>
    <message>
      <source>Mean of the arms</source>
      <translation>各臂的均值</translation>
    </message>
    <message>
      <source>Mean over runs</source>
      <translation>取平均的次数</translation>
    </message>
    <message>
      <source>Mean return</source>
      <translation>平均回报</translation>
    </message>
    <message>
      <source>Mean return of an episode</source>
      <translation>每回合的平均回报</translation>
    </message>
    <message>
      <source>Mean reward in B</source>
      <translation>B 中的平均奖励</translation>
    </message>
    <message>
      <source>Mean steps</source>
      <translation>平均步数</translation>
    </message>
    <message>
      <source>Meaning of {symbol}</source>
      <translation>{symbol} 的含义</translation>
    </message>
    <message>
      <source>Means of {count} runs, with 95% intervals.</source>
      <translation>{count} 次运行的均值及 95% 置信区间。</translation>
    </message>
    <message>
      <source>Means over the runs, ± their 95% intervals. Untick a row to hide its curve, and double-click it to open a run.</source>
      <translation>各次运行的均值 ± 95% 置信区间。取消勾选一行可隐藏它的曲线，双击可打开一次运行。</translation>
    </message>
    <message>
      <source>Mend this page first.</source>
      <translation>请先改正这一页。</translation>
    </message>
    <message>
      <source>Middle</source>
      <translation>居中</translation>
    </message>
    <message>
      <source>Middle button</source>
      <translation>中键</translation>
    </message>
    <message>
      <source>Mirror the selection, left for right.</source>
      <translation>将选区左右翻转。</translation>
    </message>
    <message>
      <source>Mirror the selection, top for bottom.</source>
      <translation>将选区上下翻转。</translation>
    </message>
    <message>
      <source>Missing</source>
      <translation>缺交</translation>
    </message>
    <message>
      <source>Model-free control, off-policy</source>
      <translation>无模型控制：异策略</translation>
    </message>
    <message>
      <source>Model-free control, on-policy</source>
      <translation>无模型控制：同策略</translation>
    </message>
    <message>
      <source>Model-free prediction</source>
      <translation>无模型预测</translation>
    </message>
    <message>
      <source>Monte Carlo control</source>
      <translation>蒙特卡洛控制</translation>
    </message>
    <message>
      <source>Monte Carlo control finds when to stick, and what each hand is then worth.</source>
      <translation>蒙特卡洛控制找出何时停牌，以及每手牌的价值。</translation>
    </message>
    <message>
      <source>Monte Carlo prediction</source>
      <translation>蒙特卡洛预测</translation>
    </message>
    <message>
      <source>Monte Carlo tree search</source>
      <translation>蒙特卡洛树搜索</translation>
    </message>
    <message>
      <source>Monte Carlo values settle last with a usable ace, which is seldom dealt.</source>
      <translation>有可用 A 的牌很少发到，所以它们的蒙特卡洛价值最晚稳定。</translation>
    </message>
    <message>
      <source>Monte Carlo with rice…</source>
      <translation>蒙特卡洛撒米…</translation>
    </message>
    <message>
      <source>Monte Carlo, after {count:,} episodes</source>
      <translation>蒙特卡洛，{count:,} 个回合之后</translation>
    </message>
    <message>
      <source>Monte Carlo, mean of {count:,} runs</source>
      <translation>蒙特卡洛，{count:,} 次运行的平均</translation>
    </message>
    <message>
      <source>Monte Carlo: an area from grains of rice</source>
      <translation>蒙特卡洛：撒米估面积</translation>
    </message>
    <message>
      <source>More</source>
      <translation>更多</translation>
    </message>
    <message>
      <source>More cosines of the row and column come ever nearer the true values.</source>
      <translation>行号和列号的余弦用得越多，就越接近真实价值。</translation>
    </message>
    <message>
      <source>More powers of the row and column fit better, but none fits exactly.</source>
      <translation>行号和列号的幂用得越多，拟合越好，但都做不到完全精确。</translation>
    </message>
    <message>
      <source>More rules</source>
      <translation>更多规则</translation>
    </message>
    <message>
      <source>More settings</source>
      <translation>更多设置</translation>
    </message>
    <message>
      <source>Most are far from the exact values.</source>
      <translation>多数离精确值很远。</translation>
    </message>
    <message>
      <source>Most cars moved</source>
      <translation>最多调运车数</translation>
    </message>
    <message>
      <source>Most do not reach the goal.</source>
      <translation>多数到不了终点。</translation>
    </message>
    <message>
      <source>Most may never end an episode.</source>
      <translation>多数可能永远结束不了回合。</translation>
    </message>
    <message>
      <source>Most passes</source>
      <translation>最多遍数</translation>
    </message>
    <message>
      <source>Most steps</source>
      <translation>步数上限</translation>
    </message>
    <message>
      <source>Mostly takes the action whose rewards have the best mean, and sometimes any.</source>
      <translation>大多选择平均奖励最高的动作，偶尔任选一个。</translation>
    </message>
    <message>
      <source>Move</source>
      <translation>移动</translation>
    </message>
    <message>
      <source>Move a state</source>
      <translation>移动状态</translation>
    </message>
    <message>
      <source>Move down</source>
      <translation>下移</translation>
    </message>
    <message>
      <source>Move the cursor in a pane, or steer while driving</source>
      <translation>移动窗格中的光标，或手动操控</translation>
    </message>
    <message>
      <source>Move the key to {place}</source>
      <translation>把钥匙移到 {place}</translation>
    </message>
    <message>
      <source>Move this page earlier.</source>
      <translation>把这一页往前移。</translation>
    </message>
    <message>
      <source>Move this page later.</source>
      <translation>把这一页往后移。</translation>
    </message>
    <message>
      <source>Move up</source>
      <translation>上移</translation>
    </message>
    <message>
      <source>Move w(S,A) toward R</source>
      <translation>把 w(S,A) 向 R 靠拢</translation>
    </message>
    <message>
      <source>Moves</source>
      <translation>移动方式</translation>
    </message>
    <message>
      <source>Moves each state's value toward the reward plus the next state's value.</source>
      <translation>让每个状态的价值靠近奖励与下一状态价值之和。</translation>
    </message>
    <message>
      <source>Multiplied out, the update is {theirs}, where it should be {ours}. Check its brackets and signs.</source>
      <translation>展开后，你的更新是 {theirs}，而应当是 {ours}。请检查括号和正负号。</translation>
    </message>
    <message>
      <source>My table</source>
      <translation>我的表</translation>
    </message>
    <message>
      <source>My version of {algorithm}.</source>
      <translation>我修改的 {algorithm}。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>姓名</translation>
    </message>
    <message>
      <source>Name an agent of {file}, as in {file}:{first}. It has: {names}.</source>
      <translation>请指明 {file} 中的一个智能体，如 {file}:{first}。其中有：{names}。</translation>
    </message>
    <message>
      <source>Name of the fact</source>
      <translation>引用值的名称</translation>
    </message>
    <message>
      <source>Name one action to measure, as in action=left or action=left from A.</source>
      <translation>请指定一个要统计的动作，如 action=left 或 action=left from A。</translation>
    </message>
    <message>
      <source>Name the world that these options are to change.</source>
      <translation>请指明这些选项要修改哪个世界。</translation>
    </message>
    <message>
      <source>Network</source>
      <translation>神经网络</translation>
    </message>
    <message>
      <source>New copy</source>
      <translation>新建副本</translation>
    </message>
    <message>
      <source>New graph (table MDP)</source>
      <translation>新建状态图（表格 MDP）</translation>
    </message>
    <message>
      <source>New lesson</source>
      <translation>新建课程</translation>
    </message>
    <message>
      <source>New runs with the same settings do learn. This one was unlucky, or is held back by what it learned before a change.</source>
      <translation>用同样的设置重新运行是能学会的。这一次是运气不好，或是被更改之前学到的东西拖累了。</translation>
    </message>
    <message>
      <source>New world</source>
      <translation>新建世界</translation>
    </message>
    <message>
      <source>New {entry}, {precision}:</source>
      <translation>新的 {entry}（{precision}）：</translation>
    </message>
    <message>
      <source>New…</source>
      <translation>新建…</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>Next direction or colour</source>
      <translation>下一个方向或颜色</translation>
    </message>
    <message>
      <source>Next in the queue</source>
      <translation>队列中的下一批</translation>
    </message>
    <message>
      <source>Next page</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>Next slice</source>
      <translation>下一个切片</translation>
    </message>
    <message>
      <source>Next state</source>
      <translation>下一状态</translation>
    </message>
    <message>
      <source>Next: {story}</source>
      <translation>接下来：{story}</translation>
    </message>
    <message>
      <source>No agent acts in a state '{name}'.</source>
      <translation>没有智能体可在其中行动的状态“{name}”。</translation>
    </message>
    <message>
      <source>No answer yet</source>
      <translation>还没有答案</translation>
    </message>
    <message>
      <source>No backup diagram can be read off {name}.</source>
      <translation>无法从 {name} 得出回溯图。</translation>
    </message>
    <message>
      <source>No baseline: H is updated as if R̄ were 0</source>
      <translation>无基线：更新 H 时把 R̄ 当作 0</translation>
    </message>
    <message>
      <source>No baseline: V is not learned, and counts as 0</source>
      <translation>不用基线：不学习 V，把它当作 0</translation>
    </message>
    <message>
      <source>No button</source>
      <translation>没有按钮</translation>
    </message>
    <message>
      <source>No change was found that gives another answer and keeps its text true.</source>
      <translation>找不到既能改变答案、又不使正文失真的改动。</translation>
    </message>
    <message>
      <source>No episode came to an end in {count:,} of its runs, so it has no mean return.</source>
      <translation>有 {count:,} 次运行没有任何回合结束，因此没有平均回报。</translation>
    </message>
    <message>
      <source>No flower picked</source>
      <translation>尚未摘花</translation>
    </message>
    <message>
      <source>No policy has a finite return from the start here, so none is optimal.</source>
      <translation>这里没有任何策略从起点出发的回报是有限的，所以不存在最优策略。</translation>
    </message>
    <message>
      <source>No policy is best here</source>
      <translation>这里没有最优策略</translation>
    </message>
    <message>
      <source>No question</source>
      <translation>不提问</translation>
    </message>
    <message>
      <source>No setting that was tried for it learned reliably, in up to {steps:,} steps.</source>
      <translation>为它试过的设置，都没能在 {steps:,} 步之内稳定地学会。</translation>
    </message>
    <message>
      <source>No state here has a finite value, so there is nothing to check.</source>
      <translation>这里没有价值有限的状态，无从核对。</translation>
    </message>
    <message>
      <source>No state lies in the slice {choice}.</source>
      <translation>切片 {choice} 中没有任何状态。</translation>
    </message>
    <message>
      <source>No step can begin at {state}: it is a wall, a cliff or the end of an episode.</source>
      <translation>不能从 {state} 开始一步：那里是墙、悬崖或回合的终止处。</translation>
    </message>
    <message>
      <source>No step earned a reward, so there was nothing to learn from. Explore more, or break ties between actions at random.</source>
      <translation>没有任何一步得到过奖励，因此无从学起。请多探索一些，或在动作并列时随机选择。</translation>
    </message>
    <message>
      <source>No step was seen. Call step on what watch returns, not on its unwrapped.</source>
      <translation>没有观察到任何一步。请对 watch 返回的对象调用 step，而不是对它的 unwrapped 调用。</translation>
    </message>
    <message>
      <source>No target could be found that a change reaches. Give the condition 'equals', 'at_least', 'at_most' or 'above'.</source>
      <translation>找不到通过改动能达到的目标值。请给条件加上“equals”“at_least”“at_most”或“above”。</translation>
    </message>
    <message>
      <source>No update could be tested: the table changed only between episodes, or not at all.</source>
      <translation>没有可检验的更新：表只在回合之间改变过，或者根本没有改变。</translation>
    </message>
    <message>
      <source>No update has changed this entry yet.</source>
      <translation>还没有更新改变过此表项。</translation>
    </message>
    <message>
      <source>No update is coming that can be worked by hand. Press Reset.</source>
      <translation>接下来没有可手算的更新。请按“重置”。</translation>
    </message>
    <message>
      <source>No update of this rule can be worked out from numbers on a page.</source>
      <translation>这条规则没有哪次更新能只凭纸面上的数字算出来。</translation>
    </message>
    <message>
      <source>No update yet.</source>
      <translation>尚无更新。</translation>
    </message>
    <message>
      <source>No value in the log is wrong.</source>
      <translation>日志中的价值全部正确。</translation>
    </message>
    <message>
      <source>No way leads from a start to a goal: the goal cannot be reached.</source>
      <translation>从起点到终点没有通路：终点无法到达。</translation>
    </message>
    <message>
      <source>No window can be opened ({reason}). The program goes on.</source>
      <translation>无法打开窗口（{reason}）。程序将继续运行。</translation>
    </message>
    <message>
      <source>None of the usual mistakes gives them all.</source>
      <translation>没有哪种常见错误能解释全部更新。</translation>
    </message>
    <message>
      <source>None of the usual mistakes gives this number.</source>
      <translation>常见的错误都得不出这个数。</translation>
    </message>
    <message>
      <source>None of these algorithms has a setting '{name}'.</source>
      <translation>这些算法都没有“{name}”这项设置。</translation>
    </message>
    <message>
      <source>None: one sheet for all</source>
      <translation>不填：全班同一份</translation>
    </message>
    <message>
      <source>None: the value V</source>
      <translation>无：求状态价值 V</translation>
    </message>
    <message>
      <source>Normalise δ</source>
      <translation>归一化 δ</translation>
    </message>
    <message>
      <source>Not as on the page before: {numbers}</source>
      <translation>与上一页不同：{numbers}</translation>
    </message>
    <message>
      <source>Not quite. Try again.</source>
      <translation>还不对，再试一次。</translation>
    </message>
    <message>
      <source>Not saved yet.</source>
      <translation>尚未保存。</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>Nothing ends here, and a far-sighted agent crosses forbidden cells to sit on the target sooner (Shiyu Zhao, Mathematical Foundations of Reinforcement Learning, Figure 3.4).</source>
      <translation>这里任务永不结束，有远见的智能体会穿过禁区，早些停在目标上（赵世钰，《强化学习的数学原理》，图 3.4）。</translation>
    </message>
    <message>
      <source>Nothing has gone wrong.</source>
      <translation>没有出过错。</translation>
    </message>
    <message>
      <source>Nothing in the world stands in its way. Press Run.</source>
      <translation>这个世界里没有什么妨碍它学习。请按“运行”。</translation>
    </message>
    <message>
      <source>Nothing makes it hurry</source>
      <translation>没有什么催它赶路</translation>
    </message>
    <message>
      <source>Nothing pays, so every value is 0. Yet with its eight shared weights, off-policy TD diverges (Sutton &amp; Barto, section 11.2).</source>
      <translation>没有任何奖励，所以价值全为 0。但使用它的八个共享权重时，异策略 TD 会发散（Sutton &amp; Barto，11.2 节）。</translation>
    </message>
    <message>
      <source>Nothing that was tried is enough</source>
      <translation>试过的办法都还不够</translation>
    </message>
    <message>
      <source>Nothing was handed in.</source>
      <translation>没有交作业。</translation>
    </message>
    <message>
      <source>Nothing was pasted. {problem}</source>
      <translation>未粘贴任何内容。{problem}</translation>
    </message>
    <message>
      <source>Nothing was saved. {problem}</source>
      <translation>未能保存。{problem}</translation>
    </message>
    <message>
      <source>Nowhere: if the policy stayed as it is now, TD(0) would diverge.</source>
      <translation>不存在：如果策略保持现状，TD(0) 会发散。</translation>
    </message>
    <message>
      <source>Nowhere: with these features and this behaviour, TD(0) diverges.</source>
      <translation>不存在：在这些特征和这个行为策略下，TD(0) 会发散。</translation>
    </message>
    <message>
      <source>Number of states</source>
      <translation>状态数</translation>
    </message>
    <message>
      <source>Number of weights</source>
      <translation>权重的个数</translation>
    </message>
    <message>
      <source>Numbered actions are ambiguous on a lake: here they are {ours}.</source>
      <translation>冰湖上的动作编号有歧义：这里的编号是 {ours}。</translation>
    </message>
    <message>
      <source>Numbered actions were read as {order}.</source>
      <translation>动作编号按以下顺序读取：{order}。</translation>
    </message>
    <message>
      <source>Numbers</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>Numbers: each cell's value, where there is room.</source>
      <translation>数值：空间足够时写出每格的价值。</translation>
    </message>
    <message>
      <source>OK</source>
      <translation>确定</translation>
    </message>
    <message>
      <source>Obstacles</source>
      <translation>障碍物</translation>
    </message>
    <message>
      <source>Of a table MDP, only gamma and the start can be set.</source>
      <translation>表格 MDP 只能设置 gamma 和起点。</translation>
    </message>
    <message>
      <source>Of the generated worlds, as in 11, 21x31.</source>
      <translation>所生成世界的尺寸，如 11, 21x31。</translation>
    </message>
    <message>
      <source>Of the tables {names}, '{name}' was read.</source>
      <translation>在 {names} 这几张表中，读取的是“{name}”。</translation>
    </message>
    <message>
      <source>Off</source>
      <translation>关</translation>
    </message>
    <message>
      <source>Off-policy Monte Carlo</source>
      <translation>异策略蒙特卡洛</translation>
    </message>
    <message>
      <source>Off-policy TD drives the weights to infinity, even with no sampling at all.</source>
      <translation>异策略 TD 把权重推向无穷大，即使完全不做采样也是如此。</translation>
    </message>
    <message>
      <source>Off-policy TD(0)</source>
      <translation>异策略 TD(0)</translation>
    </message>
    <message>
      <source>Offer one more answer.</source>
      <translation>再提供一个选项。</translation>
    </message>
    <message>
      <source>On</source>
      <translation>开</translation>
    </message>
    <message>
      <source>On an episode's last step the entry is set to the reward, not moved toward it.</source>
      <translation>在回合的最后一步，表项被直接设成了奖励，而不是向奖励靠近。</translation>
    </message>
    <message>
      <source>On arriving</source>
      <translation>到达时</translation>
    </message>
    <message>
      <source>On ever finer mazes, planning by priority needs far fewer updates than Dyna-Q.</source>
      <translation>在越来越细的迷宫中，按优先级规划所需的更新远少于 Dyna-Q。</translation>
    </message>
    <message>
      <source>On ice that obeys one move in three, the best action often points away from the goal (Gymnasium's FrozenLake).</source>
      <translation>冰面上三步只有一步听使唤，最优动作常常背对终点（Gymnasium 的 FrozenLake）。</translation>
    </message>
    <message>
      <source>On leaving</source>
      <translation>离开时</translation>
    </message>
    <message>
      <source>On the 19-state walk, a few steps do better than one, or than all.</source>
      <translation>在 19 状态随机游走中，等几步比只等一步或等到最后都好。</translation>
    </message>
    <message>
      <source>On the random walk, TD(0) nears the true values sooner than Monte Carlo.</source>
      <translation>在随机游走中，TD(0) 比蒙特卡洛更快接近真实价值。</translation>
    </message>
    <message>
      <source>On the way back up:</source>
      <translation>沿原路向上：</translation>
    </message>
    <message>
      <source>On this page vary</source>
      <translation>本页因人而异的</translation>
    </message>
    <message>
      <source>On this {rows} x {cols} map a state is (row, col), or row x {cols} + col, counted from 0.</source>
      <translation>在这张 {rows} x {cols} 的地图上，状态写作 (行, 列)，或 行 x {cols} + 列，从 0 数起。</translation>
    </message>
    <message>
      <source>One action is never tried, as when the loop over the actions is one short.</source>
      <translation>有一个动作从未被尝试，像是遍历动作的循环少了一次。</translation>
    </message>
    <message>
      <source>One answer: {answer}</source>
      <translation>一种答案：{answer}</translation>
    </message>
    <message>
      <source>One connected cave with rounded walls.</source>
      <translation>一个连通的洞穴，洞壁圆滑。</translation>
    </message>
    <message>
      <source>One large canvas</source>
      <translation>一块大画布</translation>
    </message>
    <message>
      <source>One moment: the answer is still being worked out.</source>
      <translation>请稍候，答案还在计算中。</translation>
    </message>
    <message>
      <source>One number of the update, such as R. Leave it empty for the result.</source>
      <translation>更新式中的一项，例如 R。留空表示更新的结果。</translation>
    </message>
    <message>
      <source>One random episode that tries every action is enough: loss and error both fall.</source>
      <translation>一个试遍所有动作的随机回合就够了：损失和误差都会下降。</translation>
    </message>
    <message>
      <source>One run proves nothing. Choose some algorithms and run them with many seeds, or pick one of the book's figures.</source>
      <translation>一次运行说明不了问题。请选择几个算法，用多个种子运行，或选一幅教材中的图。</translation>
    </message>
    <message>
      <source>One run, and so no interval.</source>
      <translation>只运行一次，因此没有置信区间。</translation>
    </message>
    <message>
      <source>One sampled episode, to its end.</source>
      <translation>采样一个回合，直到结束。</translation>
    </message>
    <message>
      <source>One sampled reward, and nothing after it.</source>
      <translation>一个采样的奖励，不看其后。</translation>
    </message>
    <message>
      <source>One sampled step, and then an estimate.</source>
      <translation>采样一步，其后用估计值。</translation>
    </message>
    <message>
      <source>One step has lasted three seconds here. Does this loop end?</source>
      <translation>有一步在这里持续了三秒。这个循环会结束吗？</translation>
    </message>
    <message>
      <source>One step, real or from the model, and then an estimate.</source>
      <translation>真实的或模型中的一步，其后用估计值。</translation>
    </message>
    <message>
      <source>One table cannot serve worlds whose states differ.</source>
      <translation>各个世界的状态不同，不能共用一张表。</translation>
    </message>
    <message>
      <source>One table picks the best action and another values it, so luck fools neither.</source>
      <translation>一张表选最优动作，另一张表为它估值，两者都不会被运气蒙骗。</translation>
    </message>
    <message>
      <source>One that fits: {mistake}</source>
      <translation>可能的原因：{mistake}</translation>
    </message>
    <message>
      <source>One weight</source>
      <translation>某一个权重</translation>
    </message>
    <message>
      <source>One-hot</source>
      <translation>独热</translation>
    </message>
    <message>
      <source>One-way</source>
      <translation>单向格</translation>
    </message>
    <message>
      <source>One-way cells lead into a trap, from which the episode cannot end: {places}.</source>
      <translation>单向格通向一处死路，回合在那里无法结束：{places}。</translation>
    </message>
    <message>
      <source>Only DQN has a loss.</source>
      <translation>只有 DQN 才有损失。</translation>
    </message>
    <message>
      <source>Only DQN with replay keeps a buffer of past steps.</source>
      <translation>只有开启回放的 DQN 才用缓冲区保存过去的步。</translation>
    </message>
    <message>
      <source>Only a rule that learns q converges to 'soft-optimum'.</source>
      <translation>只有学习 q 的规则才收敛到 'soft-optimum'。</translation>
    </message>
    <message>
      <source>Only a rule that learns v, of a given policy, converges to 'policy'.</source>
      <translation>只有学习给定策略的 v 的规则才收敛到 'policy'。</translation>
    </message>
    <message>
      <source>Only a world file (.toml) keeps these: {things}.</source>
      <translation>以下内容只有世界文件（.toml）才能保存：{things}。</translation>
    </message>
    <message>
      <source>Only an episode's last step gets an update. Is the update outside the loop?</source>
      <translation>只有回合的最后一步得到了更新。更新是不是写在了循环之外？</translation>
    </message>
    <message>
      <source>Only one outcome of each action counts, as when the sum over outcomes has = in place of +=, or ends after the first.</source>
      <translation>每个动作只计入了一个结果，像是对结果求和时把 += 写成了 =，或在第一个结果之后就结束了。</translation>
    </message>
    <message>
      <source>Only states with three or more coordinates are drawn by slice.</source>
      <translation>只有具有三个或更多坐标的状态才按切片绘制。</translation>
    </message>
    <message>
      <source>Only terminals differ, and they do not count. A terminal is worth 0: nothing is earned after it.</source>
      <translation>只有终止状态不同，而它们不计入。终止状态的价值为 0：之后不再有任何奖励。</translation>
    </message>
    <message>
      <source>Only the goal pays, and planning on remembered steps spreads the news in a few episodes (Sutton &amp; Barto, Figure 8.2).</source>
      <translation>只有终点有奖励；用记住的经验做规划，几个回合就能把价值传开（Sutton &amp; Barto，图 8.2）。</translation>
    </message>
    <message>
      <source>Only the intended move is counted. A slip can lead there too.</source>
      <translation>只算了按预想方向的移动。打滑也可能到达那里。</translation>
    </message>
    <message>
      <source>Only the states in which episodes begin have learned anything, from rewards that were earned elsewhere: the state is never advanced. Set it to the next state after each step.</source>
      <translation>只有回合的起始状态学到了东西，而那些奖励是在别处得到的：状态从未向前推进。请在每一步之后把状态设为下一状态。</translation>
    </message>
    <message>
      <source>Only the states in which nothing is picked up were given.</source>
      <translation>只给出了未拾取任何物品的状态。</translation>
    </message>
    <message>
      <source>Only the term</source>
      <translation>只问其中一项</translation>
    </message>
    <message>
      <source>Only the world over its values.</source>
      <translation>只显示叠加了价值的世界。</translation>
    </message>
    <message>
      <source>Only these:</source>
      <translation>只有以下几项：</translation>
    </message>
    <message>
      <source>Only this run is stuck</source>
      <translation>只有这次运行卡住了</translation>
    </message>
    <message>
      <source>Open 1 wall</source>
      <translation>打通 1 格墙</translation>
    </message>
    <message>
      <source>Open a copy of the rule that is most like this algorithm.</source>
      <translation>打开与此算法最相近的规则的副本。</translation>
    </message>
    <message>
      <source>Open a file with your V table, Q table or policy.</source>
      <translation>打开含有你的 V 表、Q 表或策略的文件。</translation>
    </message>
    <message>
      <source>Open a lesson</source>
      <translation>打开课程</translation>
    </message>
    <message>
      <source>Open a lesson or assignment</source>
      <translation>打开课程或作业</translation>
    </message>
    <message>
      <source>Open a lesson or assignment…</source>
      <translation>打开课程或作业…</translation>
    </message>
    <message>
      <source>Open a project or a world file, or import a map or a picture of a maze.</source>
      <translation>打开项目或世界文件，或导入地图、迷宫图片。</translation>
    </message>
    <message>
      <source>Open a project, a world or a map</source>
      <translation>打开项目、世界或地图</translation>
    </message>
    <message>
      <source>Open a run</source>
      <translation>打开运行</translation>
    </message>
    <message>
      <source>Open a run…</source>
      <translation>打开运行…</translation>
    </message>
    <message>
      <source>Open a world from the textbooks.</source>
      <translation>打开教材中的世界。</translation>
    </message>
    <message>
      <source>Open floor, with the start and the goal far apart.</source>
      <translation>一片空地，起点和终点相距很远。</translation>
    </message>
    <message>
      <source>Open it as a world.</source>
      <translation>作为世界打开。</translation>
    </message>
    <message>
      <source>Open the folder that was written.</source>
      <translation>打开刚写入的文件夹。</translation>
    </message>
    <message>
      <source>Open the unsaved work.</source>
      <translation>打开未保存的内容。</translation>
    </message>
    <message>
      <source>Open the world that is on show.</source>
      <translation>打开预览中的世界。</translation>
    </message>
    <message>
      <source>Open this page's tool.</source>
      <translation>打开本页的工具。</translation>
    </message>
    <message>
      <source>Open this page's world</source>
      <translation>打开本页的世界</translation>
    </message>
    <message>
      <source>Open this run</source>
      <translation>打开此次运行</translation>
    </message>
    <message>
      <source>Open your teacher's lesson, your homework, or a submission to go on with.</source>
      <translation>打开老师的课程、你的作业，或要继续做的提交文件。</translation>
    </message>
    <message>
      <source>Open {count:,} walls</source>
      <translation>打通 {count:,} 格墙</translation>
    </message>
    <message>
      <source>Opening</source>
      <translation>正在打开</translation>
    </message>
    <message>
      <source>Opening the run</source>
      <translation>正在打开运行</translation>
    </message>
    <message>
      <source>Opening {name}</source>
      <translation>正在打开 {name}</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>打开…</translation>
    </message>
    <message>
      <source>Optimal</source>
      <translation>最优</translation>
    </message>
    <message>
      <source>Optimal actions</source>
      <translation>最优动作</translation>
    </message>
    <message>
      <source>Optimal policy</source>
      <translation>最优策略</translation>
    </message>
    <message>
      <source>Optimal values</source>
      <translation>最优价值</translation>
    </message>
    <message>
      <source>Optimal within</source>
      <translation>最优的容差</translation>
    </message>
    <message>
      <source>Optimistic initial values</source>
      <translation>乐观初始值</translation>
    </message>
    <message>
      <source>Or press Page Down.</source>
      <translation>也可以按 Page Down。</translation>
    </message>
    <message>
      <source>Or press Page Up.</source>
      <translation>也可以按 Page Up。</translation>
    </message>
    <message>
      <source>Order</source>
      <translation>阶数</translation>
    </message>
    <message>
      <source>Order of the choices</source>
      <translation>选项顺序</translation>
    </message>
    <message>
      <source>Order {order}: {count} weights</source>
      <translation>{order} 阶：{count} 个权重</translation>
    </message>
    <message>
      <source>Ordinary</source>
      <translation>普通</translation>
    </message>
    <message>
      <source>Ordinary sampling has no bias but varies wildly; weighted is far steadier.</source>
      <translation>普通重要性采样无偏但方差极大；加权的稳定得多。</translation>
    </message>
    <message>
      <source>Ordinary sampling: C counts visits, and Q averages W G</source>
      <translation>普通重要性采样：C 记访问次数，Q 取 W G 的均值</translation>
    </message>
    <message>
      <source>Other entries that it changed: {count:,}.</source>
      <translation>它改动的其他表项：{count:,} 个。</translation>
    </message>
    <message>
      <source>Other lesson files.</source>
      <translation>其他课程文件。</translation>
    </message>
    <message>
      <source>Other states keep it.</source>
      <translation>其他状态仍保留它。</translation>
    </message>
    <message>
      <source>Other states share the weights, and move too.</source>
      <translation>其他状态共用这些权重，因此也会随之变化。</translation>
    </message>
    <message>
      <source>Out of {out_of}, the mean is {mean} and the median {median}.</source>
      <translation>满分 {out_of}，平均分 {mean}，中位数 {median}。</translation>
    </message>
    <message>
      <source>P is {shape}. It must be (actions, states, states).</source>
      <translation>P 的形状是 {shape}。它必须是（动作数, 状态数, 状态数）。</translation>
    </message>
    <message>
      <source>P must hold probabilities, from 0 to 1.</source>
      <translation>P 中必须是 0 到 1 之间的概率。</translation>
    </message>
    <message>
      <source>PDF document</source>
      <translation>PDF 文档</translation>
    </message>
    <message>
      <source>PNG picture</source>
      <translation>PNG 图片</translation>
    </message>
    <message>
      <source>P[{action}][{state}] sums to {total:.6g}, and must sum to 1.</source>
      <translation>P[{action}][{state}] 之和为 {total:.6g}，但必须为 1。</translation>
    </message>
    <message>
      <source>Page</source>
      <translation>页码</translation>
    </message>
    <message>
      <source>Page title</source>
      <translation>页面标题</translation>
    </message>
    <message>
      <source>Pages</source>
      <translation>页面</translation>
    </message>
    <message>
      <source>Paid at a goal in place of the step reward. Unset, the step reward is paid.</source>
      <translation>到达终点时代替每步奖励。不设置则给每步奖励。</translation>
    </message>
    <message>
      <source>Paid at a pit, which ends the episode.</source>
      <translation>掉进陷阱时的奖励，回合随之结束。</translation>
    </message>
    <message>
      <source>Paid at the oldest age.</source>
      <translation>在林龄最大时得到。</translation>
    </message>
    <message>
      <source>Paid for a fall, which sends the agent back to the start; the episode goes on.</source>
      <translation>坠崖时的奖励。智能体被送回起点，回合继续。</translation>
    </message>
    <message>
      <source>Paid for any action taken from a teleport.</source>
      <translation>在传送门上采取任何动作所得的奖励。</translation>
    </message>
    <message>
      <source>Paid for any step that earns no other reward.</source>
      <translation>没有获得其他奖励的每一步所得的奖励。</translation>
    </message>
    <message>
      <source>Paid for each car that is rented out.</source>
      <translation>每租出一辆车的收入。</translation>
    </message>
    <message>
      <source>Paid for left, at the far left.</source>
      <translation>在最左端向左时得到。</translation>
    </message>
    <message>
      <source>Paid for picking a flower.</source>
      <translation>摘到一朵花的奖励。</translation>
    </message>
    <message>
      <source>Paid for right, at the far right.</source>
      <translation>在最右端向右时得到。</translation>
    </message>
    <message>
      <source>Paid for walking into a wall or the edge. Unset, it follows the step reward.</source>
      <translation>撞到墙或边界时的奖励。不设置则与每步奖励相同。</translation>
    </message>
    <message>
      <source>Paid when the battery runs out.</source>
      <translation>电量耗尽时得到。</translation>
    </message>
    <message>
      <source>Paint a cell narrower.</source>
      <translation>画笔收窄一格。</translation>
    </message>
    <message>
      <source>Paint a cell wider.</source>
      <translation>画笔加宽一格。</translation>
    </message>
    <message>
      <source>Paint a policy for a prediction to evaluate.</source>
      <translation>画出一个策略，供预测算法评估。</translation>
    </message>
    <message>
      <source>Paint a shape on a grid first.</source>
      <translation>请先在网格上画一个图形。</translation>
    </message>
    <message>
      <source>Paint at the cursor</source>
      <translation>在光标处绘制</translation>
    </message>
    <message>
      <source>Paint with</source>
      <translation>绘制内容</translation>
    </message>
    <message>
      <source>Paint, in any pane</source>
      <translation>在任一窗格中绘制</translation>
    </message>
    <message>
      <source>Painted arrows</source>
      <translation>画出的箭头</translation>
    </message>
    <message>
      <source>Pan</source>
      <translation>平移</translation>
    </message>
    <message>
      <source>Pan; pinch to zoom</source>
      <translation>平移；捏合可缩放</translation>
    </message>
    <message>
      <source>Pane</source>
      <translation>窗格</translation>
    </message>
    <message>
      <source>Panes</source>
      <translation>窗格</translation>
    </message>
    <message>
      <source>Paper, full width</source>
      <translation>论文通栏</translation>
    </message>
    <message>
      <source>Paper, one column</source>
      <translation>论文单栏</translation>
    </message>
    <message>
      <source>Parameters</source>
      <translation>参数</translation>
    </message>
    <message>
      <source>Parking cost</source>
      <translation>停车费</translation>
    </message>
    <message>
      <source>Parts of the page</source>
      <translation>页面的各部分</translation>
    </message>
    <message>
      <source>Pass {count:,} over the batch. n counts steps that are alike.</source>
      <translation>第 {count:,} 遍处理批量。n 是相同的步出现的次数。</translation>
    </message>
    <message>
      <source>Passed to your agent's constructor.</source>
      <translation>传给你的智能体的构造函数。</translation>
    </message>
    <message>
      <source>Paste</source>
      <translation>粘贴</translation>
    </message>
    <message>
      <source>Paste cells, or a map copied from another program.</source>
      <translation>粘贴格子，或从其他程序复制的地图。</translation>
    </message>
    <message>
      <source>Paste this after the line that makes your environment, and run your program as usual. A window then shows your agent and your table beside the exact answer, and stops at the first update that is wrong.</source>
      <translation>把这几行粘贴到创建环境的那一行之后，然后照常运行程序。随后会打开一个窗口，把你的智能体和你的表与精确解并排显示，并在第一次出错的更新处停下。</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Pause, and compute the learner's next number before it does.</source>
      <translation>暂停，抢在学习者之前算出下一个数。</translation>
    </message>
    <message>
      <source>Pause, or slow down, to see each update with its numbers.</source>
      <translation>暂停或放慢速度，就能看到每次更新的具体数字。</translation>
    </message>
    <message>
      <source>Perhaps copied</source>
      <translation>可能抄袭</translation>
    </message>
    <message>
      <source>Pick</source>
      <translation>吸管</translation>
    </message>
    <message>
      <source>Picked once</source>
      <translation>只能摘一次</translation>
    </message>
    <message>
      <source>Pit</source>
      <translation>陷阱</translation>
    </message>
    <message>
      <source>Pit reward</source>
      <translation>陷阱奖励</translation>
    </message>
    <message>
      <source>Plain floor. Wind and arrows stay.</source>
      <translation>普通的空地。风和箭头会保留。</translation>
    </message>
    <message>
      <source>Plan n = {n} times:</source>
      <translation>规划 n = {n} 次：</translation>
    </message>
    <message>
      <source>Plan up to n = {n} times:</source>
      <translation>最多规划 n = {n} 次：</translation>
    </message>
    <message>
      <source>Planning steps n</source>
      <translation>规划步数 n</translation>
    </message>
    <message>
      <source>Planning, with the model given</source>
      <translation>规划：模型已知</translation>
    </message>
    <message>
      <source>Plans backward from whatever just changed, the largest errors first.</source>
      <translation>从刚发生变化处向前驱状态规划，误差大的优先。</translation>
    </message>
    <message>
      <source>Plays a whole episode, then moves each action toward the return that followed.</source>
      <translation>先走完整个回合，再让每个动作的价值靠近其后的回报。</translation>
    </message>
    <message>
      <source>Plays a whole episode, then moves each value toward the return that followed.</source>
      <translation>先走完整个回合，再让每个价值靠近其后的回报。</translation>
    </message>
    <message>
      <source>Plot</source>
      <translation>图表</translation>
    </message>
    <message>
      <source>Point</source>
      <translation>点选</translation>
    </message>
    <message>
      <source>Point at a state to see its moves</source>
      <translation>指向一个状态可看其转移</translation>
    </message>
    <message>
      <source>Point at a term to light its cell. The arrow keys do too.</source>
      <translation>指向某一项可高亮对应的格子。也可以用方向键。</translation>
    </message>
    <message>
      <source>Points</source>
      <translation>分值</translation>
    </message>
    <message>
      <source>Policy</source>
      <translation>策略</translation>
    </message>
    <message>
      <source>Policy after {count:,} episodes</source>
      <translation>{count:,} 个回合之后的策略</translation>
    </message>
    <message>
      <source>Policy evaluation</source>
      <translation>策略评估</translation>
    </message>
    <message>
      <source>Policy iteration</source>
      <translation>策略迭代</translation>
    </message>
    <message>
      <source>Policy rate β</source>
      <translation>策略学习率 β</translation>
    </message>
    <message>
      <source>Policy starts as</source>
      <translation>初始策略</translation>
    </message>
    <message>
      <source>Polynomial</source>
      <translation>多项式</translation>
    </message>
    <message>
      <source>Polynomial, order {order}</source>
      <translation>多项式，{order} 阶</translation>
    </message>
    <message>
      <source>Pour</source>
      <translation>倒米</translation>
    </message>
    <message>
      <source>Pour rice, faster and faster.</source>
      <translation>不断倒米，越来越快。</translation>
    </message>
    <message>
      <source>Power of n</source>
      <translation>n 的幂次</translation>
    </message>
    <message>
      <source>Predict</source>
      <translation>先猜一猜</translation>
    </message>
    <message>
      <source>Present</source>
      <translation>演示</translation>
    </message>
    <message>
      <source>Presets</source>
      <translation>预设</translation>
    </message>
    <message>
      <source>Press Run to watch it learn, or Step to see one update with its numbers.</source>
      <translation>按“运行”看它学习，或按“单步”看一次更新及其计算过程。</translation>
    </message>
    <message>
      <source>Press Step to see one step at a time.</source>
      <translation>按“单步”，一步一步地看。</translation>
    </message>
    <message>
      <source>Press Step, and see every estimate that its update moves.</source>
      <translation>按“单步”，看这次更新改变了哪些估计值。</translation>
    </message>
    <message>
      <source>Press Step: the lines that it ran light up.</source>
      <translation>按“单步”，刚执行过的行会亮起。</translation>
    </message>
    <message>
      <source>Press Sweep</source>
      <translation>请按“扫描”</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Preview shows the page without it.</source>
      <translation>预览时可以看到隐藏后的效果。</translation>
    </message>
    <message>
      <source>Previous</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Previous page</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Previous slice</source>
      <translation>上一个切片</translation>
    </message>
    <message>
      <source>Prior spread σ₀</source>
      <translation>先验标准差 σ₀</translation>
    </message>
    <message>
      <source>Prioritized sweeping</source>
      <translation>优先扫描</translation>
    </message>
    <message>
      <source>Probabilities must be 0 or more and sum to 1. These come to {total:.6g}.</source>
      <translation>概率必须不小于 0 且总和为 1。这些概率合计为 {total:.6g}。</translation>
    </message>
    <message>
      <source>Probability</source>
      <translation>概率</translation>
    </message>
    <message>
      <source>Problems</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Progress of slow work</source>
      <translation>耗时任务的进度</translation>
    </message>
    <message>
      <source>Project: the world and its learning in one file</source>
      <translation>项目：世界和学习成果存于一个文件</translation>
    </message>
    <message>
      <source>Projects, worlds and maps</source>
      <translation>项目、世界和地图</translation>
    </message>
    <message>
      <source>Pseudocode</source>
      <translation>伪代码</translation>
    </message>
    <message>
      <source>Put @gridstudio.rule above the definition of {name}.</source>
      <translation>请在 {name} 的定义上方加上 @gridstudio.rule。</translation>
    </message>
    <message>
      <source>Put a goal at {place}</source>
      <translation>在 {place} 放置终点</translation>
    </message>
    <message>
      <source>Put a picture of the pane last clicked on the clipboard.</source>
      <translation>将最后点击的窗格的图片复制到剪贴板。</translation>
    </message>
    <message>
      <source>Put a start at {place}</source>
      <translation>在 {place} 放置起点</translation>
    </message>
    <message>
      <source>Put in your own table's name, α and γ. The environment may be Gymnasium's FrozenLake, CliffWalking or Taxi, or a world from gridstudio.make_env. expect may also be sarsa, expected-sarsa or td0, or be left out.</source>
      <translation>请换成你自己的表名、α 和 γ。环境可以是 Gymnasium 的 FrozenLake、CliffWalking 或 Taxi，也可以是 gridstudio.make_env 创建的世界。expect 还可以是 sarsa、expected-sarsa 或 td0，也可以省略。</translation>
    </message>
    <message>
      <source>Put its key at {place}</source>
      <translation>把它的钥匙放在 {place}</translation>
    </message>
    <message>
      <source>Put the advice away.</source>
      <translation>收起建议。</translation>
    </message>
    <message>
      <source>Put the code away. Your text is kept.</source>
      <translation>收起代码。你的文本会保留。</translation>
    </message>
    <message>
      <source>Put the goals on the frontier, with d = 0</source>
      <translation>把终点放入边界，d = 0</translation>
    </message>
    <message>
      <source>Put the log on the clipboard, for a report.</source>
      <translation>把日志复制到剪贴板，以便报告问题。</translation>
    </message>
    <message>
      <source>Put these lines on the clipboard.</source>
      <translation>把这几行复制到剪贴板。</translation>
    </message>
    <message>
      <source>Put this panel away.</source>
      <translation>收起此面板。</translation>
    </message>
    <message>
      <source>Python file</source>
      <translation>Python 文件</translation>
    </message>
    <message>
      <source>Q values</source>
      <translation>Q 值</translation>
    </message>
    <message>
      <source>Q-learning</source>
      <translation>Q 学习</translation>
    </message>
    <message>
      <source>Q-learning finds the shortest path along the edge, while Sarsa keeps its distance and falls less (Sutton &amp; Barto, Example 6.6).</source>
      <translation>Q 学习找到紧贴崖边的最短路径，Sarsa 则保持距离，坠崖更少（Sutton &amp; Barto，例 6.6）。</translation>
    </message>
    <message>
      <source>Q-learning goes left for a gain that is only noise. Double Q is not fooled.</source>
      <translation>Q 学习为了只是噪声的收益而向左走，双 Q 学习不会上当。</translation>
    </message>
    <message>
      <source>Q-learning learns the path along the edge, and falls off it while it explores.</source>
      <translation>Q 学习学到紧贴崖边的路径，探索时却会坠崖。</translation>
    </message>
    <message>
      <source>Q-learning that also replays remembered moves between its real ones.</source>
      <translation>在 Q 学习的真实步之间，回放记住的经验。</translation>
    </message>
    <message>
      <source>Q-learning with a neural network, which learns by replaying past steps.</source>
      <translation>使用神经网络的 Q 学习，通过回放过去的经验来学习。</translation>
    </message>
    <message>
      <source>Q-learning with traces, which are cut whenever an action is not greedy.</source>
      <translation>带资格迹的 Q 学习；一旦动作不贪心，就切断资格迹。</translation>
    </message>
    <message>
      <source>Quantity</source>
      <translation>所求的量</translation>
    </message>
    <message>
      <source>Question</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Question {number}</source>
      <translation>第 {number} 题</translation>
    </message>
    <message>
      <source>Questions</source>
      <translation>题数</translation>
    </message>
    <message>
      <source>Questions without an answer: {numbers}.</source>
      <translation>尚未作答的题：{numbers}。</translation>
    </message>
    <message>
      <source>Queue S, A if its priority is above θ</source>
      <translation>若优先级大于 θ，把 S, A 加入队列</translation>
    </message>
    <message>
      <source>Queue likewise each step that leads to its S</source>
      <translation>把通向其 S 的每一步照样排队</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>R is {shape}. It must be (states, actions), which is {pairs}; or (states,); or shaped like P, {whole}.</source>
      <translation>R 的形状是 {shape}。它必须是（状态数, 动作数），即 {pairs}；或（状态数,）；或与 P 形状相同，即 {whole}。</translation>
    </message>
    <message>
      <source>REINFORCE</source>
      <translation>REINFORCE</translation>
    </message>
    <message>
      <source>REINFORCE, mean of {count:,} runs</source>
      <translation>REINFORCE，{count:,} 次运行的平均</translation>
    </message>
    <message>
      <source>RMS error</source>
      <translation>均方根误差</translation>
    </message>
    <message>
      <source>RMS error of the values</source>
      <translation>价值的均方根误差</translation>
    </message>
    <message>
      <source>RMS error, averaged so far</source>
      <translation>至今平均的均方根误差</translation>
    </message>
    <message>
      <source>Race</source>
      <translation>竞赛</translation>
    </message>
    <message>
      <source>Race against {algorithm}</source>
      <translation>与 {algorithm} 竞赛</translation>
    </message>
    <message>
      <source>Raise the goal's reward to {reward:,.0f}</source>
      <translation>将终点奖励提高到 {reward:,.0f}</translation>
    </message>
    <message>
      <source>Raise the speed.</source>
      <translation>提高速度。</translation>
    </message>
    <message>
      <source>Random</source>
      <translation>随机</translation>
    </message>
    <message>
      <source>Random walk</source>
      <translation>随机游走</translation>
    </message>
    <message>
      <source>Random walk, 1000 states</source>
      <translation>随机游走（1000 个状态）</translation>
    </message>
    <message>
      <source>Random walk, 19 states</source>
      <translation>随机游走（19 个状态）</translation>
    </message>
    <message>
      <source>Read V(s′) as the last sweep left it</source>
      <translation>V(s′) 取上一次扫描后的值</translation>
    </message>
    <message>
      <source>Read the file</source>
      <translation>读取文件</translation>
    </message>
    <message>
      <source>Read the file once more, against the world as it is now.</source>
      <translation>重新读取文件，与当前的世界核对。</translation>
    </message>
    <message>
      <source>Read the map</source>
      <translation>读入地图</translation>
    </message>
    <message>
      <source>Reading the table</source>
      <translation>正在读取表</translation>
    </message>
    <message>
      <source>Real-time dynamic programming</source>
      <translation>实时动态规划</translation>
    </message>
    <message>
      <source>Recall a random step from the model</source>
      <translation>从模型中随机取出一步</translation>
    </message>
    <message>
      <source>Recent files</source>
      <translation>最近的文件</translation>
    </message>
    <message>
      <source>Recover</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Recover unsaved work…</source>
      <translation>恢复未保存的内容…</translation>
    </message>
    <message>
      <source>Recovering</source>
      <translation>正在恢复</translation>
    </message>
    <message>
      <source>Rectangle</source>
      <translation>矩形</translation>
    </message>
    <message>
      <source>Recycling robot</source>
      <translation>回收机器人</translation>
    </message>
    <message>
      <source>Red is too high, and blue too low. An entry that agrees shows 0.</source>
      <translation>红色偏高，蓝色偏低。一致的表项显示 0。</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Redo a change to the lesson.</source>
      <translation>重做对课程的一次修改。</translation>
    </message>
    <message>
      <source>Regret</source>
      <translation>遗憾</translation>
    </message>
    <message>
      <source>Regrow at once</source>
      <translation>立即再生</translation>
    </message>
    <message>
      <source>Regularisation</source>
      <translation>正则化</translation>
    </message>
    <message>
      <source>Reload</source>
      <translation>重新加载</translation>
    </message>
    <message>
      <source>Reloading it loses your unsaved changes.</source>
      <translation>重新加载会丢失未保存的更改。</translation>
    </message>
    <message>
      <source>Remember the step</source>
      <translation>记下这一步</translation>
    </message>
    <message>
      <source>Remove rows</source>
      <translation>删除行</translation>
    </message>
    <message>
      <source>Remove the door</source>
      <translation>移除这扇门</translation>
    </message>
    <message>
      <source>Remove the selected rows.</source>
      <translation>删除所选的行。</translation>
    </message>
    <message>
      <source>Remove these keys and doors</source>
      <translation>移除这些钥匙和门</translation>
    </message>
    <message>
      <source>Remove this choice</source>
      <translation>删除这个选项</translation>
    </message>
    <message>
      <source>Remove this condition</source>
      <translation>删除这个条件</translation>
    </message>
    <message>
      <source>Remove this fact</source>
      <translation>删除这个引用值</translation>
    </message>
    <message>
      <source>Rename a state</source>
      <translation>重命名状态</translation>
    </message>
    <message>
      <source>Rename an action</source>
      <translation>重命名动作</translation>
    </message>
    <message>
      <source>Rename the actions.</source>
      <translation>重命名动作。</translation>
    </message>
    <message>
      <source>Rename the states, tick those that are starts, and weigh them against each other.</source>
      <translation>重命名状态，勾选作为起点的状态，并设置它们的相对权重。</translation>
    </message>
    <message>
      <source>Rename this action in every state.</source>
      <translation>在所有状态中重命名这个动作。</translation>
    </message>
    <message>
      <source>Rename this state.</source>
      <translation>重命名这个状态。</translation>
    </message>
    <message>
      <source>Rename…</source>
      <translation>重命名…</translation>
    </message>
    <message>
      <source>Rent</source>
      <translation>租金</translation>
    </message>
    <message>
      <source>Repeat until π stays the same:</source>
      <translation>重复，直到 π 不再改变：</translation>
    </message>
    <message>
      <source>Repeat {count:,} times:</source>
      <translation>重复 {count:,} 次：</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Replacing</source>
      <translation>替换迹</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>经验回放</translation>
    </message>
    <message>
      <source>Replay a log</source>
      <translation>回放日志</translation>
    </message>
    <message>
      <source>Replay a log…</source>
      <translation>回放日志…</translation>
    </message>
    <message>
      <source>Replay buffer</source>
      <translation>回放缓冲区</translation>
    </message>
    <message>
      <source>Replayed {count:,} steps.</source>
      <translation>已回放 {count:,} 步。</translation>
    </message>
    <message>
      <source>Replaying the cell's past</source>
      <translation>正在回放此格的历史</translation>
    </message>
    <message>
      <source>Replaying {name}</source>
      <translation>正在回放 {name}</translation>
    </message>
    <message>
      <source>Reply, if it is wrong</source>
      <translation>错选时的回复</translation>
    </message>
    <message>
      <source>Representation</source>
      <translation>表示方式</translation>
    </message>
    <message>
      <source>Requests at 1</source>
      <translation>1 号点的需求</translation>
    </message>
    <message>
      <source>Requests at 2</source>
      <translation>2 号点的需求</translation>
    </message>
    <message>
      <source>Rescue reward</source>
      <translation>救援的奖励</translation>
    </message>
    <message>
      <source>Reset</source>
      <translation>重置</translation>
    </message>
    <message>
      <source>Resize</source>
      <translation>调整大小</translation>
    </message>
    <message>
      <source>Resize the world</source>
      <translation>调整世界大小</translation>
    </message>
    <message>
      <source>Resize…</source>
      <translation>调整大小…</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Result of the next update</source>
      <translation>下一次更新的结果</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Resume</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>Resume to fill this plot.</source>
      <translation>继续运行以补全此图。</translation>
    </message>
    <message>
      <source>Return</source>
      <translation>回报</translation>
    </message>
    <message>
      <source>Return of some actions</source>
      <translation>一串动作的回报</translation>
    </message>
    <message>
      <source>Return per episode</source>
      <translation>每回合的回报</translation>
    </message>
    <message>
      <source>Return to the drawing.</source>
      <translation>返回绘图。</translation>
    </message>
    <message>
      <source>Returns at 1</source>
      <translation>1 号点的还车</translation>
    </message>
    <message>
      <source>Returns at 2</source>
      <translation>2 号点的还车</translation>
    </message>
    <message>
      <source>Reward</source>
      <translation>奖励</translation>
    </message>
    <message>
      <source>Reward at {place}: {reward}</source>
      <translation>{place} 的奖励：{reward}</translation>
    </message>
    <message>
      <source>Reward noise</source>
      <translation>奖励噪声</translation>
    </message>
    <message>
      <source>Reward per step</source>
      <translation>每步的奖励</translation>
    </message>
    <message>
      <source>Rewards</source>
      <translation>奖励</translation>
    </message>
    <message>
      <source>Rewards can add up without end here, so there is no best value to aim for.</source>
      <translation>这里的奖励可以无止境地累加，所以没有可追求的最优价值。</translation>
    </message>
    <message>
      <source>Rewards must be numbers no larger than {most:g}.</source>
      <translation>奖励必须是不大于 {most:g} 的数。</translation>
    </message>
    <message>
      <source>Rewards, as the World pane shows them: {rewards}</source>
      <translation>奖励（见“世界”窗格）：{rewards}</translation>
    </message>
    <message>
      <source>Rewards: what goals, pits and others pay.</source>
      <translation>奖励：终点、陷阱等格子给出的奖励。</translation>
    </message>
    <message>
      <source>Reweights the returns of an exploring agent to learn the greedy policy's.</source>
      <translation>对探索所得的回报重新加权，从而学到贪心策略的回报。</translation>
    </message>
    <message>
      <source>Rewind</source>
      <translation>回退</translation>
    </message>
    <message>
      <source>Rewinding</source>
      <translation>正在回退</translation>
    </message>
    <message>
      <source>Rewound: back to the latest step</source>
      <translation>已回退：回到最新的一步</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>右</translation>
    </message>
    <message>
      <source>Right and left</source>
      <translation>左右</translation>
    </message>
    <message>
      <source>Right button</source>
      <translation>右键</translation>
    </message>
    <message>
      <source>Right reward</source>
      <translation>右端奖励</translation>
    </message>
    <message>
      <source>Right.</source>
      <translation>答对了。</translation>
    </message>
    <message>
      <source>RiverSwim</source>
      <translation>逆流而上（RiverSwim）</translation>
    </message>
    <message>
      <source>Rock</source>
      <translation>岩石比例</translation>
    </message>
    <message>
      <source>Rollout</source>
      <translation>推演</translation>
    </message>
    <message>
      <source>Rollout depth</source>
      <translation>推演深度</translation>
    </message>
    <message>
      <source>Room size</source>
      <translation>房间大小</translation>
    </message>
    <message>
      <source>Rooms</source>
      <translation>房间</translation>
    </message>
    <message>
      <source>Rooms joined by doorways.</source>
      <translation>由门连通的房间。</translation>
    </message>
    <message>
      <source>Roster</source>
      <translation>名单</translation>
    </message>
    <message>
      <source>Rotate left</source>
      <translation>向左旋转</translation>
    </message>
    <message>
      <source>Rotate right</source>
      <translation>向右旋转</translation>
    </message>
    <message>
      <source>Rotated, the selection would not fit in the world.</source>
      <translation>选区旋转后会超出世界。</translation>
    </message>
    <message>
      <source>Row and column are swapped. A cell is (row,column), counted from 0.</source>
      <translation>行和列弄反了。格子写作（行,列），从 0 数起。</translation>
    </message>
    <message>
      <source>Row {number}: {problem}</source>
      <translation>第 {number} 行：{problem}</translation>
    </message>
    <message>
      <source>Row {row} of the map has the symbol '{symbol}'. A world file uses: {symbols}</source>
      <translation>地图第 {row} 行含有符号“{symbol}”。世界文件可用的符号：{symbols}</translation>
    </message>
    <message>
      <source>Row {row} of the map has {count} cells, but row 0 has {first}.</source>
      <translation>地图第 {row} 行有 {count} 格，而第 0 行有 {first} 格。</translation>
    </message>
    <message>
      <source>Rows</source>
      <translation>行数</translation>
    </message>
    <message>
      <source>Rows and columns are swapped: your table is transposed. A cell here is (row, col).</source>
      <translation>行和列颠倒了：你的表是转置的。这里的格子记作 (行, 列)。</translation>
    </message>
    <message>
      <source>Rows of the Q table</source>
      <translation>Q 表的各行</translation>
    </message>
    <message>
      <source>Rules that you type are kept here.</source>
      <translation>你输入的规则会保存在这里。</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Run at full speed until a breakpoint is hit.</source>
      <translation>全速运行，直到遇到断点。</translation>
    </message>
    <message>
      <source>Run both side by side, with the same seed and settings.</source>
      <translation>用相同的种子和设置并排运行两者。</translation>
    </message>
    <message>
      <source>Run each setting in each world.</source>
      <translation>在每个世界中运行每组配置。</translation>
    </message>
    <message>
      <source>Run no.</source>
      <translation>运行序号</translation>
    </message>
    <message>
      <source>Run on</source>
      <translation>继续运行</translation>
    </message>
    <message>
      <source>Run on until the wrong updates single out one mistake.</source>
      <translation>继续运行，直到出错的更新只指向一种错误。</translation>
    </message>
    <message>
      <source>Run the experiment</source>
      <translation>运行实验</translation>
    </message>
    <message>
      <source>Run the rule or the agent class in a Python file. This runs the file's code.</source>
      <translation>运行 Python 文件中的规则或智能体类。这会执行该文件的代码。</translation>
    </message>
    <message>
      <source>Run this experiment from the book.</source>
      <translation>运行教材中的这个实验。</translation>
    </message>
    <message>
      <source>Run to a breakpoint</source>
      <translation>运行到断点</translation>
    </message>
    <message>
      <source>Run to see values here</source>
      <translation>运行后在此显示价值</translation>
    </message>
    <message>
      <source>Run to the end of the episode.</source>
      <translation>运行到本回合结束。</translation>
    </message>
    <message>
      <source>Run to the end of the episode; for a planner, of the sweep.</source>
      <translation>运行到本回合结束；规划算法则到本轮扫描结束。</translation>
    </message>
    <message>
      <source>Run your code again, many times over, with other settings and seeds.</source>
      <translation>用其他设置和种子，把你的代码再运行许多次。</translation>
    </message>
    <message>
      <source>Run, or pause.</source>
      <translation>运行或暂停。</translation>
    </message>
    <message>
      <source>Running</source>
      <translation>运行中</translation>
    </message>
    <message>
      <source>Running the experiment</source>
      <translation>正在运行实验</translation>
    </message>
    <message>
      <source>Running your code</source>
      <translation>正在运行你的代码</translation>
    </message>
    <message>
      <source>Runs</source>
      <translation>运行次数</translation>
    </message>
    <message>
      <source>Runs that you reset or leave are kept here.</source>
      <translation>重置或离开的运行会保留在这里。</translation>
    </message>
    <message>
      <source>SVG drawing</source>
      <translation>SVG 矢量图</translation>
    </message>
    <message>
      <source>Sampled steps, n = {n}, and then an estimate.</source>
      <translation>采样 n = {n} 步，其后用估计值。</translation>
    </message>
    <message>
      <source>Sarsa</source>
      <translation>Sarsa</translation>
    </message>
    <message>
      <source>Sarsa against Q-learning on the cliff</source>
      <translation>悬崖上的 Sarsa 对 Q 学习</translation>
    </message>
    <message>
      <source>Sarsa that shares each error among the actions just taken, by their traces.</source>
      <translation>按资格迹把每个误差分给最近各动作的 Sarsa。</translation>
    </message>
    <message>
      <source>Sarsa that waits for n real rewards, so that news travels n cells at once.</source>
      <translation>等到 n 个真实奖励再更新的 Sarsa，价值一次能传 n 格。</translation>
    </message>
    <message>
      <source>Sarsa(λ)</source>
      <translation>Sarsa(λ)</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save a picture</source>
      <translation>保存图片</translation>
    </message>
    <message>
      <source>Save an animation</source>
      <translation>保存动画</translation>
    </message>
    <message>
      <source>Save as PDF…</source>
      <translation>保存为 PDF…</translation>
    </message>
    <message>
      <source>Save as a Python file…</source>
      <translation>另存为 Python 文件…</translation>
    </message>
    <message>
      <source>Save as…</source>
      <translation>另存为…</translation>
    </message>
    <message>
      <source>Save it as PNG, SVG or PDF.</source>
      <translation>保存为 PNG、SVG 或 PDF。</translation>
    </message>
    <message>
      <source>Save plot…</source>
      <translation>保存图表…</translation>
    </message>
    <message>
      <source>Save submission…</source>
      <translation>保存提交文件…</translation>
    </message>
    <message>
      <source>Save the changes, then go on.</source>
      <translation>保存更改，然后继续。</translation>
    </message>
    <message>
      <source>Save the lesson</source>
      <translation>保存课程</translation>
    </message>
    <message>
      <source>Save the lesson as one file for students.</source>
      <translation>把课程保存为一个可以发给学生的文件。</translation>
    </message>
    <message>
      <source>Save the lesson under another name.</source>
      <translation>用另一个名称保存课程。</translation>
    </message>
    <message>
      <source>Save the pane as a picture…</source>
      <translation>将窗格保存为图片…</translation>
    </message>
    <message>
      <source>Save the pane last clicked, as PNG, SVG or PDF.</source>
      <translation>将最后点击的窗格保存为 PNG、SVG 或 PDF。</translation>
    </message>
    <message>
      <source>Save the plot</source>
      <translation>保存图表</translation>
    </message>
    <message>
      <source>Save the rule</source>
      <translation>保存规则</translation>
    </message>
    <message>
      <source>Save the run</source>
      <translation>保存运行</translation>
    </message>
    <message>
      <source>Save the run as a GIF…</source>
      <translation>将运行保存为 GIF…</translation>
    </message>
    <message>
      <source>Save the run to one file, to go on with it exactly, on another day or machine.</source>
      <translation>将运行保存为一个文件，日后或在别的电脑上可原样继续。</translation>
    </message>
    <message>
      <source>Save the run…</source>
      <translation>保存运行…</translation>
    </message>
    <message>
      <source>Save the submission</source>
      <translation>保存提交文件</translation>
    </message>
    <message>
      <source>Save the world, the learners, their settings and their runs.</source>
      <translation>保存世界、学习者及其设置和运行。</translation>
    </message>
    <message>
      <source>Save this text as a .py file, which reloads when another editor saves it.</source>
      <translation>把这段文本存为 .py 文件；在其他编辑器中保存该文件后会自动重新加载。</translation>
    </message>
    <message>
      <source>Save under another name, as a project or as a plain world file.</source>
      <translation>换个名字，另存为项目或纯文本的世界文件。</translation>
    </message>
    <message>
      <source>Save your changes to the lesson {name}?</source>
      <translation>要保存对课程“{name}”的修改吗？</translation>
    </message>
    <message>
      <source>Save your changes to {name}?</source>
      <translation>要保存对“{name}”的更改吗？</translation>
    </message>
    <message>
      <source>Save your work</source>
      <translation>保存你的工作</translation>
    </message>
    <message>
      <source>Save {name} as UTF-8, as Python expects.</source>
      <translation>请按 Python 的要求把 {name} 存为 UTF-8。</translation>
    </message>
    <message>
      <source>Saved run</source>
      <translation>已保存的运行</translation>
    </message>
    <message>
      <source>Saved {name}, and its learning beside it in {companion}.</source>
      <translation>已保存 {name}，学习成果保存在旁边的 {companion} 中。</translation>
    </message>
    <message>
      <source>Saved {path}</source>
      <translation>已保存 {path}</translation>
    </message>
    <message>
      <source>Saved {path}. Hand in that one file.</source>
      <translation>已保存 {path}。只需交这一个文件。</translation>
    </message>
    <message>
      <source>Saved, but students cannot open it yet. {fault}</source>
      <translation>已保存，但学生还无法打开。{fault}</translation>
    </message>
    <message>
      <source>Saved, but without the run of {name}: files keep no code of yours. To keep what it has learned, export its tables.</source>
      <translation>已保存，但不含 {name} 的运行：文件不保存你的代码。要留下它学到的内容，请导出表格。</translation>
    </message>
    <message>
      <source>Saved.</source>
      <translation>已保存。</translation>
    </message>
    <message>
      <source>Saved. Students open it with File &gt; Open.</source>
      <translation>已保存。学生用“文件 &gt; 打开”即可打开。</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Saving the plot</source>
      <translation>正在保存图表</translation>
    </message>
    <message>
      <source>Saving {name}</source>
      <translation>正在保存 {name}</translation>
    </message>
    <message>
      <source>Say how far the learner goes, with 'steps' or 'episodes'.</source>
      <translation>请用“steps”或“episodes”指定学习者运行多久。</translation>
    </message>
    <message>
      <source>Say how long to train: give --episodes N or --steps N.</source>
      <translation>请指定训练多久：给出 --episodes N 或 --steps N。</translation>
    </message>
    <message>
      <source>Say how long to train: give a number of episodes or of steps.</source>
      <translation>请指定训练多久：给出回合数或步数。</translation>
    </message>
    <message>
      <source>Say in how many steps it should learn: give --steps N.</source>
      <translation>请说明应在多少步内学会：给出 --steps N。</translation>
    </message>
    <message>
      <source>Say what each marked symbol in this map stands for.</source>
      <translation>请说明地图中标出的每个符号代表什么。</translation>
    </message>
    <message>
      <source>Say which settings the student may change, with 'change'.</source>
      <translation>请用“change”说明学生可以改哪些设置。</translation>
    </message>
    <message>
      <source>Scatter rice at random, and the share that lands on the painted cells tells their area. A hundred times the grains make the interval ten times narrower.</source>
      <translation>随机撒米，由落在所画格子上的比例即可估出其面积。米粒增至一百倍，置信区间缩至十分之一。</translation>
    </message>
    <message>
      <source>Score</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>Score: {score:g} out of {out_of:g}</source>
      <translation>得分：{score:g}（满分 {out_of:g}）</translation>
    </message>
    <message>
      <source>Scores</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>Search tree</source>
      <translation>搜索树</translation>
    </message>
    <message>
      <source>Searching finds the most cans, but may drain the battery (Sutton &amp; Barto, Example 3.3, which leaves the numbers open).</source>
      <translation>搜索能找到最多的易拉罐，但可能耗尽电量（Sutton &amp; Barto，例 3.3，书中未给定数值）。</translation>
    </message>
    <message>
      <source>Searching reward</source>
      <translation>搜索的奖励</translation>
    </message>
    <message>
      <source>Second rate β</source>
      <translation>第二学习率 β</translation>
    </message>
    <message>
      <source>Seconds to converge</source>
      <translation>收敛的秒数</translation>
    </message>
    <message>
      <source>Seconds until optimal</source>
      <translation>达到最优的秒数</translation>
    </message>
    <message>
      <source>See the cause on the grid, and settings that have been tried for you.</source>
      <translation>在网格上查看原因，以及已为你试过的设置。</translation>
    </message>
    <message>
      <source>See the details, and copy them.</source>
      <translation>查看并复制详情。</translation>
    </message>
    <message>
      <source>See this page as a student will.</source>
      <translation>以学生的视角查看这一页。</translation>
    </message>
    <message>
      <source>See whether that is right.</source>
      <translation>看看是否正确。</translation>
    </message>
    <message>
      <source>See your own Python program learn, and find its first wrong update.</source>
      <translation>观看你自己的 Python 程序如何学习，并找出它第一次出错的更新。</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>种子</translation>
    </message>
    <message>
      <source>Select</source>
      <translation>选择</translation>
    </message>
    <message>
      <source>Select all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>Select every cell.</source>
      <translation>选择所有格子。</translation>
    </message>
    <message>
      <source>Select nothing.</source>
      <translation>不选择任何格子。</translation>
    </message>
    <message>
      <source>Set converges_to in the class {agent}, not in its methods.</source>
      <translation>请把 converges_to 写成 {agent} 的类属性，不要在方法中设置。</translation>
    </message>
    <message>
      <source>Set reward</source>
      <translation>设置奖励</translation>
    </message>
    <message>
      <source>Set the goal's reward to {reward}</source>
      <translation>把终点的奖励设为 {reward}</translation>
    </message>
    <message>
      <source>Set the pit's reward to {reward}</source>
      <translation>把陷阱的奖励设为 {reward}</translation>
    </message>
    <message>
      <source>Set the run up, or look into one state.</source>
      <translation>设置这次运行，或查看某个状态。</translation>
    </message>
    <message>
      <source>Set the step reward to 0</source>
      <translation>将每步奖励设为 0</translation>
    </message>
    <message>
      <source>Set this page's world and learners up again.</source>
      <translation>重新布置本页的世界和学习者。</translation>
    </message>
    <message>
      <source>Set up a world, its learners and the panes in the window, as students should find them. Then press Add as a page.</source>
      <translation>先在窗口中把世界、学习者和窗格布置成学生应当看到的样子，再按“添加为一页”。</translation>
    </message>
    <message>
      <source>Set up again</source>
      <translation>重新布置</translation>
    </message>
    <message>
      <source>Set γ to {gamma}</source>
      <translation>将 γ 设为 {gamma}</translation>
    </message>
    <message>
      <source>Setting</source>
      <translation>配置</translation>
    </message>
    <message>
      <source>Settings: {count:,}. Runs in all: {runs:,}.</source>
      <translation>{count:,} 组配置，共运行 {runs:,} 次。</translation>
    </message>
    <message>
      <source>Settle its nearest state s, whose best step leads to s′</source>
      <translation>确定其中最近的状态 s，它最好的一步通向 s′</translation>
    </message>
    <message>
      <source>Setup</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Several choices tie, and each of them counts as right.</source>
      <translation>有几个选项并列，都算对。</translation>
    </message>
    <message>
      <source>Several mistakes give these same numbers. More steps may tell them apart, or a table that begins with random numbers.</source>
      <translation>有几种错误都会得出这些相同的数。再多走一些步，或用随机数初始化表，也许能把它们区分开。</translation>
    </message>
    <message>
      <source>Share of optimal actions</source>
      <translation>最优动作占比</translation>
    </message>
    <message>
      <source>Share of the action</source>
      <translation>该动作的占比</translation>
    </message>
    <message>
      <source>Share of the action {action}</source>
      <translation>动作 {action} 的占比</translation>
    </message>
    <message>
      <source>Share of the steps</source>
      <translation>步数占比</translation>
    </message>
    <message>
      <source>Shares each TD error among the states just visited, by their fading traces.</source>
      <translation>按逐渐衰减的资格迹，把每个时序差分误差分给最近访问的状态。</translation>
    </message>
    <message>
      <source>Shift+arrows move it. Shift+Enter offers more.</source>
      <translation>Shift+方向键移动它，Shift+回车有更多操作。</translation>
    </message>
    <message>
      <source>Short corridor</source>
      <translation>短走廊</translation>
    </message>
    <message>
      <source>Short lines were padded with floor.</source>
      <translation>较短的行已用空地补齐。</translation>
    </message>
    <message>
      <source>Shortcut maze</source>
      <translation>捷径迷宫</translation>
    </message>
    <message>
      <source>Shortcuts</source>
      <translation>快捷键</translation>
    </message>
    <message>
      <source>Shortest path</source>
      <translation>最短路径</translation>
    </message>
    <message>
      <source>Shortest path needs a goal to search from, and this world has none.</source>
      <translation>最短路径要从终点开始搜索，而这个世界没有终点。</translation>
    </message>
    <message>
      <source>Show all panes</source>
      <translation>显示全部窗格</translation>
    </message>
    <message>
      <source>Show all {count}</source>
      <translation>显示全部 {count} 项</translation>
    </message>
    <message>
      <source>Show each cell's best action, the Q values, or a table.</source>
      <translation>显示每格的最佳动作、Q 值或表格。</translation>
    </message>
    <message>
      <source>Show every setting that was tried.</source>
      <translation>显示试过的每一种设置。</translation>
    </message>
    <message>
      <source>Show fewer cells, larger. The wheel zooms too, and the middle button pans.</source>
      <translation>格子更少、更大。也可用滚轮缩放，用中键平移。</translation>
    </message>
    <message>
      <source>Show it in the main window, with its seed.</source>
      <translation>用它的种子在主窗口中显示。</translation>
    </message>
    <message>
      <source>Show more cells, smaller.</source>
      <translation>格子更多、更小。</translation>
    </message>
    <message>
      <source>Show or hide the palette and the settings.</source>
      <translation>显示或隐藏绘图工具和设置。</translation>
    </message>
    <message>
      <source>Show the answer</source>
      <translation>显示答案</translation>
    </message>
    <message>
      <source>Show the evidence</source>
      <translation>显示证据</translation>
    </message>
    <message>
      <source>Show the file as it is now.</source>
      <translation>显示文件现在的内容。</translation>
    </message>
    <message>
      <source>Show the folder</source>
      <translation>打开文件夹</translation>
    </message>
    <message>
      <source>Show the log</source>
      <translation>查看错误日志</translation>
    </message>
    <message>
      <source>Show the settings that are seldom needed.</source>
      <translation>显示不常用的设置。</translation>
    </message>
    <message>
      <source>Show the version.</source>
      <translation>显示版本。</translation>
    </message>
    <message>
      <source>Show the whole world.</source>
      <translation>显示整个世界。</translation>
    </message>
    <message>
      <source>Show this in every heatmap. Each also has its own list, beside its title.</source>
      <translation>在所有热力图中显示此项。每张热力图的标题旁也有各自的列表。</translation>
    </message>
    <message>
      <source>Show what is learned, the exact answer, the error, visits, or wrong actions.</source>
      <translation>显示学到的值、精确值、误差、访问次数或错误动作。</translation>
    </message>
    <message>
      <source>Show what the world pays and how it moves.</source>
      <translation>显示世界的奖励和转移规则。</translation>
    </message>
    <message>
      <source>Shown after a wrong answer.</source>
      <translation>答错之后显示。</translation>
    </message>
    <message>
      <source>Shown after the right answer.</source>
      <translation>答对之后显示。</translation>
    </message>
    <message>
      <source>Shown in place of the hint, if this wrong choice is made.</source>
      <translation>错选这一项时，代替提示显示。</translation>
    </message>
    <message>
      <source>Side panel</source>
      <translation>侧边栏</translation>
    </message>
    <message>
      <source>Side panels</source>
      <translation>侧边栏</translation>
    </message>
    <message>
      <source>Simplified Chinese (GBK)</source>
      <translation>简体中文（GBK）</translation>
    </message>
    <message>
      <source>Simulate {count:,} times:</source>
      <translation>模拟 {count:,} 次：</translation>
    </message>
    <message>
      <source>Simulation {number} of {count}: its return joins the mean of its first action.</source>
      <translation>第 {number}/{count} 次模拟：其回报计入第一个动作的均值。</translation>
    </message>
    <message>
      <source>Simulations</source>
      <translation>模拟次数</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>Size of the weight</source>
      <translation>权重的绝对值</translation>
    </message>
    <message>
      <source>Sizes</source>
      <translation>尺寸</translation>
    </message>
    <message>
      <source>Sizes are for a generator: give one of {names}.</source>
      <translation>尺寸只用于生成器：请给出 {names} 之一。</translation>
    </message>
    <message>
      <source>Slide, 16:9</source>
      <translation>幻灯片 16:9</translation>
    </message>
    <message>
      <source>Slip</source>
      <translation>打滑概率</translation>
    </message>
    <message>
      <source>Slippery ice with holes in it, where only the goal pays.</source>
      <translation>有冰窟窿的光滑冰面，只有终点有奖励。</translation>
    </message>
    <message>
      <source>Slips go</source>
      <translation>打滑方向</translation>
    </message>
    <message>
      <source>Slower</source>
      <translation>减速</translation>
    </message>
    <message>
      <source>Small gridworld</source>
      <translation>小网格世界</translation>
    </message>
    <message>
      <source>Small random numbers</source>
      <translation>小的随机数</translation>
    </message>
    <message>
      <source>Smaller brush</source>
      <translation>减小画笔</translation>
    </message>
    <message>
      <source>Smooth</source>
      <translation>平滑</translation>
    </message>
    <message>
      <source>Smoothed over {count:,} episodes.</source>
      <translation>按 {count:,} 回合平滑。</translation>
    </message>
    <message>
      <source>Smoothed over {count:,} steps.</source>
      <translation>按 {count:,} 步平滑。</translation>
    </message>
    <message>
      <source>So even the best policy does not go there.</source>
      <translation>所以连最优策略也不去那里。</translation>
    </message>
    <message>
      <source>So many cars go from the first site to the second for nothing.</source>
      <translation>这么多辆车可以免费从 1 号点调往 2 号点。</translation>
    </message>
    <message>
      <source>So many seeds are averaged.</source>
      <translation>对这么多个种子取平均。</translation>
    </message>
    <message>
      <source>So the right move there is hardly better than a wrong one.</source>
      <translation>所以在那里，走对和走错几乎没有差别。</translation>
    </message>
    <message>
      <source>Softening ε</source>
      <translation>软化 ε</translation>
    </message>
    <message>
      <source>Softmax</source>
      <translation>Softmax</translation>
    </message>
    <message>
      <source>Solves for the weights where TD would settle on the steps so far. It has no α.</source>
      <translation>根据迄今的各步，直接解出 TD 最终会收敛到的权重。它没有 α。</translation>
    </message>
    <message>
      <source>Solving</source>
      <translation>正在求解</translation>
    </message>
    <message>
      <source>Some learn on most seeds, so it is partly a matter of luck.</source>
      <translation>有些设置在多数种子上能学会，所以部分要看运气。</translation>
    </message>
    <message>
      <source>Some steps did not go or pay as the table P says, as when a wrapper changes rewards. The exact values are those of P.</source>
      <translation>有些步的去向或奖励与表 P 不符，例如有包装器改变了奖励。精确值是按 P 求出的。</translation>
    </message>
    <message>
      <source>Something went wrong inside Grid Studio ({kind}). Help &gt; Show the log has the details.</source>
      <translation>Grid Studio 内部出错（{kind}）。详情见“帮助 &gt; 查看错误日志”。</translation>
    </message>
    <message>
      <source>Something went wrong inside Grid Studio. Your drawing is unharmed, and you can save it and go on.

{problem}</source>
      <translation>Grid Studio 内部出错了。你画的内容完好无损，可以保存后继续。

{problem}</translation>
    </message>
    <message>
      <source>Speed</source>
      <translation>速度</translation>
    </message>
    <message>
      <source>Spread of the arms</source>
      <translation>各臂的离散程度</translation>
    </message>
    <message>
      <source>Spreads out from the goals along the cheapest routes. It seeks no other reward.</source>
      <translation>从终点沿代价最低的路线向外扩展，不追求其他奖励。</translation>
    </message>
    <message>
      <source>Stake some of your capital on a coin that is against you, until you have 100 or nothing. A state's value is the chance of winning, and many stakes tie (Sutton &amp; Barto, Example 4.3).</source>
      <translation>用部分赌资押一枚对你不利的硬币，直到赢满 100 或输光。状态的价值就是获胜的概率，许多赌注并列最优（Sutton &amp; Barto，例 4.3）。</translation>
    </message>
    <message>
      <source>Standard size</source>
      <translation>标准尺寸</translation>
    </message>
    <message>
      <source>Stands for</source>
      <translation>代表的数</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>起点</translation>
    </message>
    <message>
      <source>Start again</source>
      <translation>重新开始</translation>
    </message>
    <message>
      <source>Start in any state</source>
      <translation>从任意状态开始</translation>
    </message>
    <message>
      <source>Start only in the other states</source>
      <translation>只从其他状态开始</translation>
    </message>
    <message>
      <source>Starting value</source>
      <translation>初始值</translation>
    </message>
    <message>
      <source>Starts in terminal states were left out, and the others scaled up.</source>
      <translation>已略去位于终止状态的起点，其余起点的概率已按比例放大。</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>State and action have changed places as the table's indices.</source>
      <translation>表的下标中，状态和动作的位置颠倒了。</translation>
    </message>
    <message>
      <source>State {state}</source>
      <translation>状态 {state}</translation>
    </message>
    <message>
      <source>State {state} has no features.</source>
      <translation>状态 {state} 没有特征。</translation>
    </message>
    <message>
      <source>States</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>States a step moves</source>
      <translation>一步改变的状态数</translation>
    </message>
    <message>
      <source>States on the way for which it names no action, and so takes any: {count:,}.</source>
      <translation>沿途未指定动作、因而任取动作的状态：{count:,} 个。</translation>
    </message>
    <message>
      <source>States run down each block, and actions across</source>
      <translation>每块中纵向为状态，横向为动作</translation>
    </message>
    <message>
      <source>States that are not terminal</source>
      <translation>非终止状态数</translation>
    </message>
    <message>
      <source>States that lead nowhere else and pay 0 end the episode: {names}.</source>
      <translation>只停留在原处且奖励为 0 的状态会结束回合：{names}。</translation>
    </message>
    <message>
      <source>States whose value is not 0</source>
      <translation>价值不为 0 的状态数</translation>
    </message>
    <message>
      <source>States with no finite value are not checked: {count:,}.</source>
      <translation>有 {count:,} 个状态的价值不是有限值，未予核对。</translation>
    </message>
    <message>
      <source>States with no row of their own end the episode: {names}.</source>
      <translation>没有对应行的状态会结束回合：{names}。</translation>
    </message>
    <message>
      <source>States: {count:,}</source>
      <translation>状态数：{count:,}</translation>
    </message>
    <message>
      <source>States: {count:,}. Each of {cells:,} cells counts {sets:,} times, since it matters what the agent has already picked up.</source>
      <translation>状态数：{count:,}。{cells:,} 个格子各算 {sets:,} 次，因为还要区分智能体已拾取了什么。</translation>
    </message>
    <message>
      <source>Stays high, α</source>
      <translation>保持高电量 α</translation>
    </message>
    <message>
      <source>Stays low, β</source>
      <translation>保持低电量 β</translation>
    </message>
    <message>
      <source>Steer the agent yourself, while the learner learns from your moves.</source>
      <translation>亲自操控智能体，学习者从你的动作中学习。</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>单步</translation>
    </message>
    <message>
      <source>Step cap</source>
      <translation>步数上限</translation>
    </message>
    <message>
      <source>Step reward</source>
      <translation>每步奖励</translation>
    </message>
    <message>
      <source>Step {step:,} is the first to go wrong: {entry} should be {ours}, and your table has {theirs}.</source>
      <translation>第 {step:,} 步最先出错：{entry} 应当是 {ours}，而你的表中是 {theirs}。</translation>
    </message>
    <message>
      <source>Step {step:,} is the first to go wrong: {entry} should move toward {ours}, and no further, and your table has {theirs}.</source>
      <translation>第 {step:,} 步最先出错：{entry} 应当向 {ours} 靠近且不越过它，而你的表中是 {theirs}。</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>步数</translation>
    </message>
    <message>
      <source>Steps a second. The numbers come out the same at any speed.</source>
      <translation>每秒的步数。不论速度快慢，得到的数字都一样。</translation>
    </message>
    <message>
      <source>Steps n</source>
      <translation>步数 n</translation>
    </message>
    <message>
      <source>Steps per episode</source>
      <translation>每回合的步数</translation>
    </message>
    <message>
      <source>Steps suit a world that changes on a schedule, or whose episodes never end. Until optimal is a race of planners and learners, by the updates that each one needs.</source>
      <translation>按计划变化的世界，或回合永不结束的世界，适合按步数计。“直到最优”是规划算法与学习算法的竞赛，比较各自所需的更新次数。</translation>
    </message>
    <message>
      <source>Stop following the file</source>
      <translation>不再跟随该文件</translation>
    </message>
    <message>
      <source>Stop for nothing.</source>
      <translation>不再因任何条件停止。</translation>
    </message>
    <message>
      <source>Stop on the last step of each episode.</source>
      <translation>在每个回合的最后一步停止。</translation>
    </message>
    <message>
      <source>Stop on the step that arrives in the inspected state.</source>
      <translation>在到达所查看状态的那一步停下。</translation>
    </message>
    <message>
      <source>Stop on the update after which greedy play from the start is the best there is.</source>
      <translation>某次更新使从起点出发的贪心路线达到最优时停止。</translation>
    </message>
    <message>
      <source>Stop on the update that changes the entry chosen above.</source>
      <translation>上方所选的表项被更新改变时停止。</translation>
    </message>
    <message>
      <source>Stop once W is 0</source>
      <translation>W 为 0 时停止</translation>
    </message>
    <message>
      <source>Stop this work.</source>
      <translation>停止此任务。</translation>
    </message>
    <message>
      <source>Stop when</source>
      <translation>停止条件</translation>
    </message>
    <message>
      <source>Stop when an update's error, ignoring its sign, passes this. Unset, never.</source>
      <translation>更新误差的绝对值超过此值时停止。不设置则不停。</translation>
    </message>
    <message>
      <source>Stop, and keep the runs so far.</source>
      <translation>停止，并保留已完成的运行。</translation>
    </message>
    <message>
      <source>Stopped before all was tried.</source>
      <translation>尚未试完就已停止。</translation>
    </message>
    <message>
      <source>Stopped by a mistake in the rule. Back shows the steps before it.</source>
      <translation>规则出错，运行已停止。点“后退”可查看之前的各步。</translation>
    </message>
    <message>
      <source>Stopped: {reason}</source>
      <translation>已停止：{reason}</translation>
    </message>
    <message>
      <source>Store R and S′ in the model, under S, A</source>
      <translation>在模型的 S, A 处存入 R 和 S′</translation>
    </message>
    <message>
      <source>Strength</source>
      <translation>风力</translation>
    </message>
    <message>
      <source>Stronger wind</source>
      <translation>增强风力</translation>
    </message>
    <message>
      <source>Student</source>
      <translation>学生</translation>
    </message>
    <message>
      <source>Students</source>
      <translation>学生</translation>
    </message>
    <message>
      <source>Students do not see where you pointed. Name {state} in the question.</source>
      <translation>学生看不到你点选的位置。请在问题中写明 {state}。</translation>
    </message>
    <message>
      <source>Submissions</source>
      <translation>提交文件</translation>
    </message>
    <message>
      <source>Successor map</source>
      <translation>后继图</translation>
    </message>
    <message>
      <source>Successor representation</source>
      <translation>后继表示</translation>
    </message>
    <message>
      <source>Such returns vary far more than one step's reward does.</source>
      <translation>这样的回报比单步奖励的波动大得多。</translation>
    </message>
    <message>
      <source>Summary</source>
      <translation>简介</translation>
    </message>
    <message>
      <source>Sweep</source>
      <translation>扫描</translation>
    </message>
    <message>
      <source>Sweep count</source>
      <translation>扫描次数</translation>
    </message>
    <message>
      <source>Sweep the grains away.</source>
      <translation>扫掉所有米粒。</translation>
    </message>
    <message>
      <source>Sweep until no value changes by θ:</source>
      <translation>反复扫描，直到变化都小于 θ：</translation>
    </message>
    <message>
      <source>Sweep {count:,}</source>
      <translation>第 {count:,} 次扫描</translation>
    </message>
    <message>
      <source>Sweeping stops once no value changes by this much in a sweep.</source>
      <translation>一轮扫描中所有价值的变化都小于此值时停止。</translation>
    </message>
    <message>
      <source>Sweeps</source>
      <translation>扫描方式</translation>
    </message>
    <message>
      <source>Sweeps a round</source>
      <translation>每次评估轮数</translation>
    </message>
    <message>
      <source>Sweeps the model until the values of a given policy settle.</source>
      <translation>反复扫描模型，直到给定策略的价值收敛。</translation>
    </message>
    <message>
      <source>Sweeps the model, giving each state the value of its best action.</source>
      <translation>反复扫描模型，令每个状态取其最优动作的价值。</translation>
    </message>
    <message>
      <source>Sweeps to converge</source>
      <translation>收敛的扫描次数</translation>
    </message>
    <message>
      <source>Sweeps, flowers or keys side by side</source>
      <translation>并排显示扫描、花或钥匙</translation>
    </message>
    <message>
      <source>Sweeps: {sweeps:,}   Backups: {steps:,}</source>
      <translation>扫描：{sweeps:,}   更新：{steps:,}</translation>
    </message>
    <message>
      <source>Swimming right drifts back with 0.09 times this chance.</source>
      <translation>向右游时被冲回的概率是这个数的 0.09 倍。</translation>
    </message>
    <message>
      <source>Synchronous</source>
      <translation>同步</translation>
    </message>
    <message>
      <source>TD diverges with these features</source>
      <translation>使用这些特征，TD 会发散</translation>
    </message>
    <message>
      <source>TD limit</source>
      <translation>TD 收敛点</translation>
    </message>
    <message>
      <source>TD moves away from these weights: with this behaviour it diverges.</source>
      <translation>TD 会远离这组权重：在这个行为策略下它会发散。</translation>
    </message>
    <message>
      <source>TD settles further from the truth than Monte Carlo, and a few steps learn fastest.</source>
      <translation>TD 停下的地方比蒙特卡洛离真实值更远，而向前看几步学得最快。</translation>
    </message>
    <message>
      <source>TD with correction (TDC)</source>
      <translation>带修正的 TD（TDC）</translation>
    </message>
    <message>
      <source>TD(0)</source>
      <translation>TD(0)</translation>
    </message>
    <message>
      <source>TD(0) itself diverges from here</source>
      <translation>TD(0) 本身会从这里发散</translation>
    </message>
    <message>
      <source>TD(0), after {count:,} episodes</source>
      <translation>TD(0)，{count:,} 个回合之后</translation>
    </message>
    <message>
      <source>TD(λ)</source>
      <translation>TD(λ)</translation>
    </message>
    <message>
      <source>Table</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>Table MDP</source>
      <translation>表格 MDP</translation>
    </message>
    <message>
      <source>Table starts at</source>
      <translation>表的初始化</translation>
    </message>
    <message>
      <source>Tables</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>Take A; observe R</source>
      <translation>执行 A；观察 R</translation>
    </message>
    <message>
      <source>Take A; observe R and S′</source>
      <translation>执行 A，观察 R 和 S′</translation>
    </message>
    <message>
      <source>Take a first course in reinforcement learning, in this window.</source>
      <translation>在此窗口中学习强化学习入门课程。</translation>
    </message>
    <message>
      <source>Take back the last change.</source>
      <translation>撤销上一次更改。</translation>
    </message>
    <message>
      <source>Take targets from a copy of the network, which stands still for a while.</source>
      <translation>用网络的一个副本计算目标，该副本在一段时间内保持不变。</translation>
    </message>
    <message>
      <source>Take the most urgent step off the queue</source>
      <translation>从队列取出优先级最高的一步</translation>
    </message>
    <message>
      <source>Take the text on show off this list. Its Python file, if any, stays.</source>
      <translation>把正在显示的代码从此列表中删除。它的 Python 文件（如果有）会保留。</translation>
    </message>
    <message>
      <source>Take this learner out of the race.</source>
      <translation>让此学习者退出竞赛。</translation>
    </message>
    <message>
      <source>Take this page's world from a file, and follow later changes to that file.</source>
      <translation>从文件读取这一页的世界，并跟随该文件以后的改动。</translation>
    </message>
    <message>
      <source>Takes each action as often as it believes that action to be the best.</source>
      <translation>相信某个动作有多大概率最好，就以多大概率选择它。</translation>
    </message>
    <message>
      <source>Takes the action that could be best, given how little it has been tried.</source>
      <translation>考虑到尝试次数之少，选择有可能最好的动作。</translation>
    </message>
    <message>
      <source>Taking the first of them in the order {order}, as np.argmax does, earns {earned:.4g}.</source>
      <translation>若像 np.argmax 那样按 {order} 的顺序取第一个，回报为 {earned:.4g}。</translation>
    </message>
    <message>
      <source>Taking the first of them in the order {order}, as np.argmax does, may never end an episode.</source>
      <translation>若像 np.argmax 那样按 {order} 的顺序取第一个，回合可能永不结束。</translation>
    </message>
    <message>
      <source>Target</source>
      <translation>目标</translation>
    </message>
    <message>
      <source>Target network</source>
      <translation>目标网络</translation>
    </message>
    <message>
      <source>Target period C</source>
      <translation>复制周期 C</translation>
    </message>
    <message>
      <source>Task</source>
      <translation>任务</translation>
    </message>
    <message>
      <source>Teleport</source>
      <translation>传送门</translation>
    </message>
    <message>
      <source>Teleport reward</source>
      <translation>传送奖励</translation>
    </message>
    <message>
      <source>Temperature τ</source>
      <translation>温度 τ</translation>
    </message>
    <message>
      <source>Ten actions pay noisy rewards around means that the agent does not know. Each pull is an episode, and each seed of the world is another bandit (Sutton &amp; Barto, section 2.3).</source>
      <translation>十个动作的奖励都带有噪声，智能体不知道它们的均值。每拉一次就是一个回合，世界的每个种子对应一台不同的老虎机（Sutton &amp; Barto，2.3 节）。</translation>
    </message>
    <message>
      <source>Ten weights stand for 1,000 states. Each leans to where the agent is most often.</source>
      <translation>十个权重代表 1,000 个状态，每个都偏向智能体最常去的地方。</translation>
    </message>
    <message>
      <source>Ten-armed bandit</source>
      <translation>十臂老虎机</translation>
    </message>
    <message>
      <source>Terminal</source>
      <translation>终止状态</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>正文</translation>
    </message>
    <message>
      <source>Text map</source>
      <translation>文本地图</translation>
    </message>
    <message>
      <source>That does not single out one cause. More steps may.</source>
      <translation>这还不能确定唯一的原因。再多走一些步也许可以。</translation>
    </message>
    <message>
      <source>That gives all {count:,} updates.</source>
      <translation>这能解释全部 {count:,} 次更新。</translation>
    </message>
    <message>
      <source>That hides every curve.</source>
      <translation>这样会隐藏所有曲线。</translation>
    </message>
    <message>
      <source>That is by its own policy, chances and all. With shared weights, the best policy that it can express may be one that draws its actions.</source>
      <translation>这是按它自己的随机策略算出的。共用权重时，它能表达的最优策略可能就是随机选取动作的策略。</translation>
    </message>
    <message>
      <source>That is right for Sarsa and other on-policy methods, whose route may keep clear of risks. Let ε decay to reach the optimum. Q-learning should not settle here.</source>
      <translation>这对 Sarsa 等同策略方法是正确的，它们的路线可能会避开风险。让 ε 衰减即可达到最优。Q 学习不应停在这里。</translation>
    </message>
    <message>
      <source>That is too large to go on with: the weights have diverged.</source>
      <translation>数值太大，无法继续：权重已经发散。</translation>
    </message>
    <message>
      <source>That result is for a world of another size, moves, flowers or keys.</source>
      <translation>该结果对应的世界在大小、移动方式、花或钥匙上与此不同。</translation>
    </message>
    <message>
      <source>That state does not have that action.</source>
      <translation>该状态没有这个动作。</translation>
    </message>
    <message>
      <source>That takes effect when you press Reset.</source>
      <translation>按“重置”后生效。</translation>
    </message>
    <message>
      <source>The 4 x 3 world</source>
      <translation>4 × 3 世界</translation>
    </message>
    <message>
      <source>The 95% interval is {low:,.2f} to {high:,.2f}.</source>
      <translation>95% 置信区间为 {low:,.2f} 到 {high:,.2f}。</translation>
    </message>
    <message>
      <source>The Dask scheduler at {address} was lost.</source>
      <translation>与 {address} 处的 Dask 调度器失去了连接。</translation>
    </message>
    <message>
      <source>The Inspect tab</source>
      <translation>“查看”选项卡</translation>
    </message>
    <message>
      <source>The Pseudocode tab</source>
      <translation>“伪代码”选项卡</translation>
    </message>
    <message>
      <source>The TD error passed the threshold.</source>
      <translation>TD 误差超过了阈值。</translation>
    </message>
    <message>
      <source>The Window tab changes that.</source>
      <translation>可以在“窗口”选项卡中修改。</translation>
    </message>
    <message>
      <source>The action is never advanced: the target uses a next action, but each episode repeats its first one. Is action = next_action missing?</source>
      <translation>动作从未推进：目标用到了下一个动作，但每个回合都在重复它的第一个动作。是不是漏了 action = next_action？</translation>
    </message>
    <message>
      <source>The action that is asked about.</source>
      <translation>所问的动作。</translation>
    </message>
    <message>
      <source>The action whose share is measured, as in left, or in one state: left from A.</source>
      <translation>要统计占比的动作，如 left；只统计一个状态时写作 left from A。</translation>
    </message>
    <message>
      <source>The action's first outcome takes its probability.</source>
      <translation>它的概率归这个动作的第一个结果。</translation>
    </message>
    <message>
      <source>The actions are in another order.</source>
      <translation>动作的顺序不同。</translation>
    </message>
    <message>
      <source>The actions of a Q table's columns, if it does not name them. Choose, or type.</source>
      <translation>Q 表没有写明动作名称时，各列依次对应的动作。可以选择，也可以输入。</translation>
    </message>
    <message>
      <source>The actions that the agent can choose from.</source>
      <translation>智能体可选择的动作。</translation>
    </message>
    <message>
      <source>The agent entered a watched cell.</source>
      <translation>智能体进入了被监视的格子。</translation>
    </message>
    <message>
      <source>The agent enters this state</source>
      <translation>智能体进入这个状态</translation>
    </message>
    <message>
      <source>The agent never acts in {state}: nothing is learned there.</source>
      <translation>智能体从不在 {state} 行动，那里没有可学的内容。</translation>
    </message>
    <message>
      <source>The algorithm's equation</source>
      <translation>算法的公式</translation>
    </message>
    <message>
      <source>The algorithm's parameters</source>
      <translation>算法的参数</translation>
    </message>
    <message>
      <source>The answer as the student reads it.</source>
      <translation>学生看到的选项文字。</translation>
    </message>
    <message>
      <source>The answer cannot be used.</source>
      <translation>这个答案无法使用。</translation>
    </message>
    <message>
      <source>The answer is none of the choices.</source>
      <translation>答案不是任何一个选项。</translation>
    </message>
    <message>
      <source>The answer is not a number.</source>
      <translation>答案不是一个数。</translation>
    </message>
    <message>
      <source>The answer must be a world of the same kind as the page's.</source>
      <translation>答案必须是与本页同类的世界。</translation>
    </message>
    <message>
      <source>The answer: {answer}</source>
      <translation>答案：{answer}</translation>
    </message>
    <message>
      <source>The archive holds too many files, or archives within archives.</source>
      <translation>压缩包中的文件过多，或嵌套过深。</translation>
    </message>
    <message>
      <source>The archive is empty.</source>
      <translation>压缩包是空的。</translation>
    </message>
    <message>
      <source>The array is empty.</source>
      <translation>数组是空的。</translation>
    </message>
    <message>
      <source>The batch is presented again until no value changes by this much.</source>
      <translation>反复处理批量，直到每个价值的变化都小于此值。</translation>
    </message>
    <message>
      <source>The behaviour never takes some action that the policy does.</source>
      <translation>该策略会采取的某个动作，行为策略从不采取。</translation>
    </message>
    <message>
      <source>The best policy ends the episode in a pit, and a good learner does too.</source>
      <translation>最优策略在陷阱里结束回合，好的学习者也会如此。</translation>
    </message>
    <message>
      <source>The best policy stays away from it, and a good learner does too.</source>
      <translation>最优策略不去终点，好的学习者也会如此。</translation>
    </message>
    <message>
      <source>The best policy, {value}</source>
      <translation>最佳策略，{value}</translation>
    </message>
    <message>
      <source>The best setting of each algorithm.</source>
      <translation>各算法的最佳配置。</translation>
    </message>
    <message>
      <source>The best weights are {best:.0%} off the exact values, but those where TD(0) settles are {share:.0%} off, however small α is.</source>
      <translation>最佳权重与精确价值相差 {best:.0%}，而 TD(0) 收敛到的权重相差 {share:.0%}，α 再小也是如此。</translation>
    </message>
    <message>
      <source>The bonus for little-tried actions, as a share of the spread of the returns.</source>
      <translation>给尝试次数少的动作的加成，以回报的跨度为单位。</translation>
    </message>
    <message>
      <source>The book's figures</source>
      <translation>教材中的图</translation>
    </message>
    <message>
      <source>The cans that it finds.</source>
      <translation>它找到的易拉罐。</translation>
    </message>
    <message>
      <source>The cans that it is brought.</source>
      <translation>别人送来的易拉罐。</translation>
    </message>
    <message>
      <source>The capital that pays 1.</source>
      <translation>赌资达到这个数时得到奖励 1。</translation>
    </message>
    <message>
      <source>The cell's entries</source>
      <translation>此格的表项</translation>
    </message>
    <message>
      <source>The chance of a random action in place of the policy's own.</source>
      <translation>以随机动作代替策略本身动作的概率。</translation>
    </message>
    <message>
      <source>The chance of choosing among all actions at random, not greedily.</source>
      <translation>不按贪心、而在所有动作中随机选择的概率。</translation>
    </message>
    <message>
      <source>The chance that a move is replaced by another. Staying never slips.</source>
      <translation>一次移动被换成另一方向的概率。不动时不会打滑。</translation>
    </message>
    <message>
      <source>The cheapest step toward a settled state.</source>
      <translation>通往已确定状态的代价最小的一步。</translation>
    </message>
    <message>
      <source>The choice of algorithm</source>
      <translation>算法的选择</translation>
    </message>
    <message>
      <source>The class</source>
      <translation>全班</translation>
    </message>
    <message>
      <source>The classic race: one learns the safe route, the other the shortest.</source>
      <translation>经典的竞赛：一个学到安全的路线，另一个学到最短的路线。</translation>
    </message>
    <message>
      <source>The clipboard holds no map.</source>
      <translation>剪贴板中没有地图。</translation>
    </message>
    <message>
      <source>The cluster at {address} has lost its last worker. Waiting {seconds} s for another.</source>
      <translation>{address} 处的集群失去了最后一个工作进程。将等待新的工作进程 {seconds} 秒。</translation>
    </message>
    <message>
      <source>The cluster at {address} has no workers.</source>
      <translation>{address} 处的集群没有工作进程。</translation>
    </message>
    <message>
      <source>The cluster cancelled the runs.</source>
      <translation>集群取消了这些运行。</translation>
    </message>
    <message>
      <source>The cluster's workers died, again and again, while playing the same runs.</source>
      <translation>集群的工作进程在执行同一批运行时反复崩溃。</translation>
    </message>
    <message>
      <source>The colours of empty cells were not read, only what cells hold.</source>
      <translation>只读取了单元格的内容，没有读取空单元格的颜色。</translation>
    </message>
    <message>
      <source>The column '{name}' is missing.</source>
      <translation>缺少“{name}”列。</translation>
    </message>
    <message>
      <source>The column '{name}' is missing. The header needs: {names}.</source>
      <translation>缺少“{name}”列。表头需要：{names}。</translation>
    </message>
    <message>
      <source>The command {name} is not known, in {formula}</source>
      <translation>不认识命令 {name}，它在公式 {formula} 中</translation>
    </message>
    <message>
      <source>The curve steepens as Sarsa reaches the goal in ever fewer steps.</source>
      <translation>Sarsa 到达终点所需的步数越来越少，曲线随之变陡。</translation>
    </message>
    <message>
      <source>The dealer hits until the sum is at least this.</source>
      <translation>庄家一直要牌，直到点数不小于这个数。</translation>
    </message>
    <message>
      <source>The default settings</source>
      <translation>默认设置</translation>
    </message>
    <message>
      <source>The dict's keys name no states or actions of this world.</source>
      <translation>字典的键不是这个世界的状态或动作。</translation>
    </message>
    <message>
      <source>The dicts have too many different keys to be the rows of a table.</source>
      <translation>这些字典中不同的键太多，不能作为一张表的各行。</translation>
    </message>
    <message>
      <source>The discount is left out of the target.</source>
      <translation>目标中漏掉了折扣。</translation>
    </message>
    <message>
      <source>The discount is left out: this is the answer for γ = 1.</source>
      <translation>漏掉了折扣：这是 γ = 1 时的答案。</translation>
    </message>
    <message>
      <source>The discount must be one number from 0 to 1.</source>
      <translation>折扣须是 0 到 1 之间的一个数。</translation>
    </message>
    <message>
      <source>The discount γ is left out, or is 1.</source>
      <translation>漏掉了折扣因子 γ，或者它等于 1。</translation>
    </message>
    <message>
      <source>The distance from the exact values will be plotted here.</source>
      <translation>与精确值的差距会画在这里。</translation>
    </message>
    <message>
      <source>The done mask is the wrong way round: only an episode's last step has a next value.</source>
      <translation>done 掩码写反了：只有回合的最后一步用到了下一个价值。</translation>
    </message>
    <message>
      <source>The drawing stays at the anchor. New cells are floor.</source>
      <translation>已画的内容固定在锚点处。新增的格子为空地。</translation>
    </message>
    <message>
      <source>The drawing was read as {rows} x {cols} cells, one for each room and each stretch of wall. For a cell a character, use --legend "space=floor".</source>
      <translation>该图已读作 {rows} x {cols} 个格子，每个房间和每段墙各占一格。若要每个字符占一格，请使用 --legend "space=floor"。</translation>
    </message>
    <message>
      <source>The edit is for another kind of world.</source>
      <translation>这项编辑属于另一种世界。</translation>
    </message>
    <message>
      <source>The edits paint more than the limit of {limit:,} cells.</source>
      <translation>这些编辑涂改的格子超过了 {limit:,} 个的上限。</translation>
    </message>
    <message>
      <source>The empty cells at the end were read as floor, so the map is {rows} x {cols}.</source>
      <translation>末尾的空单元格已读作空地，因此地图为 {rows} x {cols}。</translation>
    </message>
    <message>
      <source>The empty columns before the map were left out.</source>
      <translation>已略去地图前面的空列。</translation>
    </message>
    <message>
      <source>The encoding is for {name}, which is not read here.</source>
      <translation>这个编码是给 {name} 的，但这里不读取该文件。</translation>
    </message>
    <message>
      <source>The entries that differ hold no number. The rest are right.</source>
      <translation>不一致的表项都没有填数字，其余均正确。</translation>
    </message>
    <message>
      <source>The entry is set to the target, as if α were 1.</source>
      <translation>表项被直接设成了目标，相当于 α 为 1。</translation>
    </message>
    <message>
      <source>The entry is set to α × the error, not moved by it.</source>
      <translation>表项被设成了 α × 误差，而不是加上它。</translation>
    </message>
    <message>
      <source>The entry is set to α × the target, and its old value is lost: = stands for +=, or the old entry is subtracted outside α's bracket.</source>
      <translation>表项被设成 α × 目标，旧值丢失了：把 += 写成了 =，或者在 α 的括号之外减去了旧值。</translation>
    </message>
    <message>
      <source>The entry never changes: the update is missing.</source>
      <translation>表项从未改变：缺少更新。</translation>
    </message>
    <message>
      <source>The episode came here earlier too, and only that first visit counts.</source>
      <translation>本回合之前也到过这里，只有首次访问才算数。</translation>
    </message>
    <message>
      <source>The episode ended on the line before, but its number is the same.</source>
      <translation>回合在上一行已经结束，但回合编号没有变。</translation>
    </message>
    <message>
      <source>The episode ends.</source>
      <translation>回合结束。</translation>
    </message>
    <message>
      <source>The episode is cut short (truncated) here, at its limit of steps.</source>
      <translation>回合达到步数上限，在这里被截断。</translation>
    </message>
    <message>
      <source>The episode is longer than the step cap of {cap:,}.</source>
      <translation>回合的长度超过了 {cap:,} 步的上限。</translation>
    </message>
    <message>
      <source>The episode is over.</source>
      <translation>回合结束了。</translation>
    </message>
    <message>
      <source>The episode is truncated here, though it has not ended.</source>
      <translation>回合尚未结束，但在此被截断。</translation>
    </message>
    <message>
      <source>The error against the optimal values</source>
      <translation>相对于最优价值的误差</translation>
    </message>
    <message>
      <source>The error has the wrong sign.</source>
      <translation>误差的符号反了。</translation>
    </message>
    <message>
      <source>The error's sign is dropped, so an entry can only rise.</source>
      <translation>误差的正负号被去掉了，所以表项只会增大。</translation>
    </message>
    <message>
      <source>The escapes in {text} cannot be read.</source>
      <translation>无法读取 {text} 中的转义字符。</translation>
    </message>
    <message>
      <source>The estimate, grain by grain.</source>
      <translation>估计值随米粒数的变化。</translation>
    </message>
    <message>
      <source>The events are not in order.</source>
      <translation>事件的顺序不对。</translation>
    </message>
    <message>
      <source>The exact values, in the same colours.</source>
      <translation>精确的价值，配色相同。</translation>
    </message>
    <message>
      <source>The experiment has {count:,} runs in all; the limit is {limit:,} runs.</source>
      <translation>实验共需运行 {count:,} 次，上限为 {limit:,} 次。</translation>
    </message>
    <message>
      <source>The file ends in the middle of an entry.</source>
      <translation>文件在某一项的中途就结束了。</translation>
    </message>
    <message>
      <source>The file gives no discount, so gamma is 1 unless you set it.</source>
      <translation>文件没有给出折扣，因此除非另行设置，gamma 为 1。</translation>
    </message>
    <message>
      <source>The file is cut short.</source>
      <translation>文件不完整。</translation>
    </message>
    <message>
      <source>The file is damaged.</source>
      <translation>文件已损坏。</translation>
    </message>
    <message>
      <source>The file is damaged. Assign the same lesson and roster to make it again.</source>
      <translation>文件已损坏。用同样的课程和名单再布置一次，即可重新生成。</translation>
    </message>
    <message>
      <source>The file is empty.</source>
      <translation>文件是空的。</translation>
    </message>
    <message>
      <source>The file is in format {found}, which is newer than this Grid Studio's format {ours}. Update Grid Studio to open it.</source>
      <translation>文件的格式版本为 {found}，比当前 Grid Studio 的 {ours} 更新。请升级后再打开。</translation>
    </message>
    <message>
      <source>The file is larger than the limit of {limit} MB.</source>
      <translation>文件超过了 {limit} MB 的上限。</translation>
    </message>
    <message>
      <source>The file is not UTF-8 text. Save it as UTF-8.</source>
      <translation>文件不是 UTF-8 文本。请另存为 UTF-8。</translation>
    </message>
    <message>
      <source>The file is not valid TOML: {reason}.</source>
      <translation>文件不是有效的 TOML：{reason}。</translation>
    </message>
    <message>
      <source>The file is not {encoding} text. Name its encoding, as in --encoding gbk (Chinese Windows), cp1252 (Western) or utf-16; for this file alone, --encoding {name}=gbk.</source>
      <translation>文件不是 {encoding} 文本。请指明它的编码，例如 --encoding gbk（中文 Windows）、cp1252（西欧）或 utf-16；若只针对这个文件，写 --encoding {name}=gbk。</translation>
    </message>
    <message>
      <source>The file names no start, so an episode may begin in any state.</source>
      <translation>文件没有指定起点，因此回合可以从任一状态开始。</translation>
    </message>
    <message>
      <source>The file needs revision {found} of '{name}', and this Grid Studio has revision {ours}, which is another MDP. Open it with the Grid Studio that saved it.</source>
      <translation>该文件需要“{name}”的第 {found} 版，而此 Grid Studio 中是第 {ours} 版，二者是不同的 MDP。请用保存它的那个 Grid Studio 打开。</translation>
    </message>
    <message>
      <source>The file to write</source>
      <translation>要写入的文件</translation>
    </message>
    <message>
      <source>The file, as it will be read.</source>
      <translation>按此编码读出的文件内容。</translation>
    </message>
    <message>
      <source>The finished runs are kept: start the same experiment again to go on.</source>
      <translation>已完成的运行都已保留：再次启动同一实验即可继续。</translation>
    </message>
    <message>
      <source>The first visit</source>
      <translation>首次访问</translation>
    </message>
    <message>
      <source>The first wrong update</source>
      <translation>第一次出错的更新</translation>
    </message>
    <message>
      <source>The first {shown} of {count} worlds.</source>
      <translation>{count} 个世界中的前 {shown} 个。</translation>
    </message>
    <message>
      <source>The folder that has key.csv</source>
      <translation>含有 key.csv 的文件夹</translation>
    </message>
    <message>
      <source>The formula in {cell} has no value saved with it. Open the workbook in a spreadsheet program, and save it again.</source>
      <translation>{cell} 中的公式没有保存计算结果。请用电子表格软件打开工作簿，再保存一次。</translation>
    </message>
    <message>
      <source>The function for {name} gave no number: {reason}</source>
      <translation>用作 {name} 的函数没有返回数：{reason}</translation>
    </message>
    <message>
      <source>The function gives no outcome for any action at the start.</source>
      <translation>在起点，该函数对任何动作都没有给出结果。</translation>
    </message>
    <message>
      <source>The function leads to more than {limit:,} states, such as {state}. Bound the states, or raise max_states if they do end.</source>
      <translation>该函数产生的状态超过 {limit:,} 个，例如 {state}。请限制状态的范围；如果状态确实有限，请调大 max_states。</translation>
    </message>
    <message>
      <source>The goal is cut off</source>
      <translation>终点被隔断了</translation>
    </message>
    <message>
      <source>The goal is not worth reaching</source>
      <translation>终点不值得去</translation>
    </message>
    <message>
      <source>The goal is {distance:,} steps away, and the way there costs more than it pays.</source>
      <translation>终点在 {distance:,} 步之外，走到那里得不偿失。</translation>
    </message>
    <message>
      <source>The goal is {distance:,} steps away. With γ = {gamma}, its reward counts {share} times at the start.</source>
      <translation>终点在 {distance:,} 步之外。γ = {gamma} 时，它的奖励在起点只算 {share} 倍。</translation>
    </message>
    <message>
      <source>The goal lies behind a door, and the key in the other direction. The same cell has another value, and another best action, once the key is held.</source>
      <translation>终点在门后，钥匙却在另一个方向。拿到钥匙之后，同一个格子的价值和最优动作都会改变。</translation>
    </message>
    <message>
      <source>The goal was never reached</source>
      <translation>从未到达终点</translation>
    </message>
    <message>
      <source>The greedy policy</source>
      <translation>贪心策略</translation>
    </message>
    <message>
      <source>The greedy policy goes round in a loop at {state}, and never ends the episode. Train for longer, or with a smaller learning rate.</source>
      <translation>贪心策略在 {state} 陷入循环，回合永不结束。请训练更久，或减小学习率。</translation>
    </message>
    <message>
      <source>The greedy policy may go on for ever. The best policy earns {best}.</source>
      <translation>贪心策略可能永远走下去。最优策略得到 {best}。</translation>
    </message>
    <message>
      <source>The greedy policy may never end an episode, so its return has no finite value. Train for longer, or with a smaller learning rate.</source>
      <translation>贪心策略可能永不结束回合，因此其回报不是有限值。请训练更久，或减小学习率。</translation>
    </message>
    <message>
      <source>The greedy policy never became optimal in {count:,} of its runs, so it has no mean. Allow longer runs, or a larger 'within'.</source>
      <translation>它有 {count:,} 次运行的贪心策略始终未达到最优，因此没有均值。请允许更长的运行，或加大最优的容差（within）。</translation>
    </message>
    <message>
      <source>The greedy policy reaches it in {chance:.0%} of episodes, and the best policy in {best:.0%}.</source>
      <translation>贪心策略在 {chance:.0%} 的回合中到达终点，最优策略则是 {best:.0%}。</translation>
    </message>
    <message>
      <source>The greedy route becomes optimal</source>
      <translation>贪心路线达到最优</translation>
    </message>
    <message>
      <source>The greedy route has become optimal.</source>
      <translation>贪心路线已达到最优。</translation>
    </message>
    <message>
      <source>The greedy route loops</source>
      <translation>贪心路线在兜圈子</translation>
    </message>
    <message>
      <source>The header needs a column 'value', or one for each action: {names}.</source>
      <translation>表头需要一个“value”列，或每个动作各一列：{names}。</translation>
    </message>
    <message>
      <source>The header needs: {names}.</source>
      <translation>表头需要：{names}。</translation>
    </message>
    <message>
      <source>The header's action names are unknown: {names}. They were read as {order}, the order that fits best. To say what they are, give the action order (--actions).</source>
      <translation>无法识别表头中的动作名称：{names}。已按最吻合的顺序读作 {order}。要指明它们的含义，请给出动作顺序（--actions）。</translation>
    </message>
    <message>
      <source>The heading of this page.</source>
      <translation>这一页的标题。</translation>
    </message>
    <message>
      <source>The height, in cells.</source>
      <translation>高度，以格计。</translation>
    </message>
    <message>
      <source>The highest power, or the most half waves along an axis. Higher shows finer detail.</source>
      <translation>最高次幂，或一个轴上最多的半波数。越高，能表现的细节越多。</translation>
    </message>
    <message>
      <source>The id {id} belongs to both {first} and {second}.</source>
      <translation>学号 {id} 同时属于 {first} 和 {second}。</translation>
    </message>
    <message>
      <source>The indent of the lines was left out.</source>
      <translation>已略去各行的缩进。</translation>
    </message>
    <message>
      <source>The key '{key}' is missing.</source>
      <translation>缺少键“{key}”。</translation>
    </message>
    <message>
      <source>The key '{key}' needs 'format = 2' at the top.</source>
      <translation>键“{key}”要求文件开头写 format = 2。</translation>
    </message>
    <message>
      <source>The keys are in {name}.</source>
      <translation>答案在 {name} 中。</translation>
    </message>
    <message>
      <source>The kind of cell that this symbol stands for.</source>
      <translation>此符号代表的格子种类。</translation>
    </message>
    <message>
      <source>The kind of world to make.</source>
      <translation>要生成的世界类型。</translation>
    </message>
    <message>
      <source>The language changes when the work in hand is done.</source>
      <translation>手头的任务完成后即切换语言。</translation>
    </message>
    <message>
      <source>The language that you are typing in. Students see theirs, if it is there.</source>
      <translation>正在输入的语言。如果有学生所用语言的文字，学生就会看到那一种。</translation>
    </message>
    <message>
      <source>The largest difference is at {place}: yours {yours}; exact {exact}.</source>
      <translation>差异最大处在 {place}：你的值 {yours}；精确值 {exact}。</translation>
    </message>
    <message>
      <source>The last batch</source>
      <translation>最近的批量</translation>
    </message>
    <message>
      <source>The last feature is number {count:,}.</source>
      <translation>最后一个特征是第 {count:,} 个。</translation>
    </message>
    <message>
      <source>The last page is {last:,}.</source>
      <translation>最后一页是第 {last:,} 页。</translation>
    </message>
    <message>
      <source>The last run's greedy one</source>
      <translation>上次运行的贪心策略</translation>
    </message>
    <message>
      <source>The last step is charged the step reward too. It pays the goal's reward in place of that.</source>
      <translation>最后一步也算了每步奖励。这一步只得终点奖励，不再得每步奖励。</translation>
    </message>
    <message>
      <source>The last update</source>
      <translation>最近一次更新</translation>
    </message>
    <message>
      <source>The last {count:,} grains are drawn.</source>
      <translation>图中只画出最后 {count:,} 粒。</translation>
    </message>
    <message>
      <source>The later steps are kept under Run &gt; Earlier runs.</source>
      <translation>之后的那些步保存在“运行 &gt; 先前的运行”里。</translation>
    </message>
    <message>
      <source>The latest, {source}, is marked. The others, with what they would score: {others}.</source>
      <translation>已批改最新的 {source}。其余各份及其得分：{others}。</translation>
    </message>
    <message>
      <source>The learned values beside the exact ones, on one scale.</source>
      <translation>学到的价值与精确价值并排，使用同一色标。</translation>
    </message>
    <message>
      <source>The legend names '{kind}', which is no kind of map cell.</source>
      <translation>图例中的“{kind}”不是地图格子的种类。</translation>
    </message>
    <message>
      <source>The length of each run.</source>
      <translation>每次运行的长度。</translation>
    </message>
    <message>
      <source>The lesson asks nothing, so there would be nothing to mark.</source>
      <translation>这节课没有提问，因此没有可批改的内容。</translation>
    </message>
    <message>
      <source>The lesson holds its worlds, so it is the only file that students need.</source>
      <translation>世界保存在课程中，学生只需要这一个文件。</translation>
    </message>
    <message>
      <source>The lesson to hand out.</source>
      <translation>要布置的课程。</translation>
    </message>
    <message>
      <source>The line '{text}' has {count} cells, but another has {usual}. Put one space between cells, or use --legend "space=floor" if the spaces are cells.</source>
      <translation>“{text}”一行有 {count} 格，另一行却有 {usual} 格。请在格子之间各留一个空格；如果空格也是格子，请使用 --legend "space=floor"。</translation>
    </message>
    <message>
      <source>The line '{text}' was taken for a title and left out.</source>
      <translation>已将“{text}”一行视为标题并略去。</translation>
    </message>
    <message>
      <source>The lines for your program.</source>
      <translation>要加到你的程序中的代码。</translation>
    </message>
    <message>
      <source>The list or dict cannot be read at '{text}'.</source>
      <translation>列表或字典在“{text}”处无法读取。</translation>
    </message>
    <message>
      <source>The log does not say which action came last, so the learner chose it.</source>
      <translation>日志没有给出最后一个动作，因此由学习者选择。</translation>
    </message>
    <message>
      <source>The log does not say which action was to follow this cut episode.</source>
      <translation>日志没有给出这个被截断的回合接下来的动作。</translation>
    </message>
    <message>
      <source>The log does not single out one cause. More steps or more digits may.</source>
      <translation>这份日志无法确定唯一的原因。多记录一些步数或位数也许可以。</translation>
    </message>
    <message>
      <source>The log has each entry from before its update.</source>
      <translation>日志记录的是各表项更新之前的值。</translation>
    </message>
    <message>
      <source>The log has no column 'episode' or 'done', so a new episode begins wherever a step does not follow on from the last.</source>
      <translation>日志没有“episode”或“done”列，因此凡是某一步没有接上前一步，就算作新回合的开始。</translation>
    </message>
    <message>
      <source>The log has no steps.</source>
      <translation>日志中没有任何一步。</translation>
    </message>
    <message>
      <source>The log has the right results, written without their fractions.</source>
      <translation>日志中的结果是对的，只是没有写出小数部分。</translation>
    </message>
    <message>
      <source>The log needs {count:,} steps or more with a 'value'.</source>
      <translation>日志中至少要有 {count:,} 步带有“value”。</translation>
    </message>
    <message>
      <source>The log stops in the middle of an episode.</source>
      <translation>日志在回合中途结束。</translation>
    </message>
    <message>
      <source>The log's number implies a target of {theirs} in place of {ours}, or else a rate of {their_rate} in place of {rate}.</source>
      <translation>由日志中的数字推算，目标是 {theirs} 而不是 {ours}，或者学习率是 {their_rate} 而不是 {rate}。</translation>
    </message>
    <message>
      <source>The log's number implies a target of {theirs} in place of {ours}.</source>
      <translation>由日志中的数字推算，目标是 {theirs}，而不是 {ours}。</translation>
    </message>
    <message>
      <source>The loss on the episode's steps</source>
      <translation>这个回合各步上的损失</translation>
    </message>
    <message>
      <source>The loss, and the distance from the exact values, will be plotted here.</source>
      <translation>这里将绘出损失，以及与精确价值的差距。</translation>
    </message>
    <message>
      <source>The map has no goal. Paint one, or give --goal ROW,COL.</source>
      <translation>地图没有终点。请画一个，或给出 --goal ROW,COL。</translation>
    </message>
    <message>
      <source>The map has no start, so an episode may begin on any open cell.</source>
      <translation>地图没有起点，回合可能从任意可通行的格子开始。</translation>
    </message>
    <message>
      <source>The map has {count:,} lines; the limit is {limit} x {limit} cells.</source>
      <translation>地图有 {count:,} 行，上限为 {limit} × {limit} 格。</translation>
    </message>
    <message>
      <source>The map is empty.</source>
      <translation>地图是空的。</translation>
    </message>
    <message>
      <source>The map is framed by flowers. If they are walls, use --legend "*=wall".</source>
      <translation>地图四周是一圈花。如果它们是墙，请使用 --legend "*=wall"。</translation>
    </message>
    <message>
      <source>The map is not {rows} rows of {cols} cells, as its header says.</source>
      <translation>地图并非其文件头所说的 {rows} 行、每行 {cols} 格。</translation>
    </message>
    <message>
      <source>The map was read as a lake, in which F is floor.</source>
      <translation>已将地图读作冰湖，其中 F 为空地。</translation>
    </message>
    <message>
      <source>The map, as it will be read.</source>
      <translation>将要读入的地图。</translation>
    </message>
    <message>
      <source>The margin around the maze was left out.</source>
      <translation>已略去迷宫四周的空白。</translation>
    </message>
    <message>
      <source>The mark in '{text}' could be for decimals or for thousands. Write numbers with decimal points only, and no mark for thousands.</source>
      <translation>“{text}”中的符号可能是小数点，也可能是千位分隔符。请只用点作小数点，不要用千位分隔符。</translation>
    </message>
    <message>
      <source>The marks' file must end in .csv or .xlsx: {path}</source>
      <translation>成绩文件必须以 .csv 或 .xlsx 结尾：{path}</translation>
    </message>
    <message>
      <source>The marks, the class and any problems.</source>
      <translation>成绩、全班情况和遇到的问题。</translation>
    </message>
    <message>
      <source>The matrices of {name} differ in shape.</source>
      <translation>{name} 的各个矩阵形状不同。</translation>
    </message>
    <message>
      <source>The matrix of features has {rows:,} rows, and this world has {states:,} states.</source>
      <translation>特征矩阵有 {rows:,} 行，而这个世界有 {states:,} 个状态。</translation>
    </message>
    <message>
      <source>The meaning of these symbols is unclear: {symbols}. Say what each is, as in --legend "{example}". The kinds are: {kinds}.</source>
      <translation>这些符号的含义不明：{symbols}。请逐一说明，如 --legend "{example}"。可选种类：{kinds}。</translation>
    </message>
    <message>
      <source>The means are drawn around this.</source>
      <translation>各臂的均值围绕这个数抽取。</translation>
    </message>
    <message>
      <source>The more Dyna-Q plans between steps, the fewer episodes it needs.</source>
      <translation>Dyna-Q 在两步之间规划得越多，所需的回合越少。</translation>
    </message>
    <message>
      <source>The most pictures in an animation.</source>
      <translation>动画最多包含多少帧。</translation>
    </message>
    <message>
      <source>The most sweeps of evaluation before the policy is improved.</source>
      <translation>改进策略之前，评估最多扫描多少轮。</translation>
    </message>
    <message>
      <source>The most sweeps to make in all, should the values never settle.</source>
      <translation>价值始终不收敛时，最多扫描多少轮。</translation>
    </message>
    <message>
      <source>The most times that the batch is presented after one episode.</source>
      <translation>每个回合之后处理批量的最多遍数。</translation>
    </message>
    <message>
      <source>The moves do not fit the world.</source>
      <translation>这些动作与世界不符。</translation>
    </message>
    <message>
      <source>The n-th update of an entry has the rate 1/n to this power. 1 averages.</source>
      <translation>表项第 n 次更新的学习率为 1/n 的此次幂。取 1 即求平均。</translation>
    </message>
    <message>
      <source>The name '{name}' is listed twice.</source>
      <translation>名称“{name}”列出了两次。</translation>
    </message>
    <message>
      <source>The name '{name}' is taken.</source>
      <translation>名称“{name}”已被占用。</translation>
    </message>
    <message>
      <source>The name by which texts quote it.</source>
      <translation>在文字中引用它时所用的名称。</translation>
    </message>
    <message>
      <source>The name of the whole lesson.</source>
      <translation>整门课程的名称。</translation>
    </message>
    <message>
      <source>The nearest cell of the frontier is settled: no cheaper route to it can remain.</source>
      <translation>前沿中最近的格子已确定：不会再有代价更低的路线。</translation>
    </message>
    <message>
      <source>The network picks the next action, and the target network values it.</source>
      <translation>由网络选出下一个动作，由目标网络评估其价值。</translation>
    </message>
    <message>
      <source>The next state's value is left out of the target.</source>
      <translation>目标中漏掉了下一状态的价值。</translation>
    </message>
    <message>
      <source>The next value is discounted by γ to the power of the step's number, not by γ.</source>
      <translation>下一个价值乘的是 γ 的步数次方，而不是 γ。</translation>
    </message>
    <message>
      <source>The next value is subtracted from the reward, not added to it.</source>
      <translation>下一个价值被从奖励中减去，而不是加上。</translation>
    </message>
    <message>
      <source>The number that the engine works out.</source>
      <translation>由程序算出的那个数。</translation>
    </message>
    <message>
      <source>The number that this choice stands for.</source>
      <translation>这个选项所代表的数。</translation>
    </message>
    <message>
      <source>The numbers of the rows and columns were left out.</source>
      <translation>已略去行号和列号。</translation>
    </message>
    <message>
      <source>The numpy file is damaged or cut short.</source>
      <translation>numpy 文件已损坏或不完整。</translation>
    </message>
    <message>
      <source>The observation {observation} is not the number of a state. Call watch on the environment first, and put the wrapper that changes observations around that.</source>
      <translation>观测 {observation} 不是状态的编号。请先对环境调用 watch，再在外面套上改变观测的包装器。</translation>
    </message>
    <message>
      <source>The observations of {name} are not the numbers of its states. The values are by state, for an agent that knows its state.</source>
      <translation>{name} 的观测不是状态编号。价值按状态给出，适用于知道自己所处状态的智能体。</translation>
    </message>
    <message>
      <source>The old entry is added to the target, not subtracted from it.</source>
      <translation>旧表项被加到了目标上，而不是从中减去。</translation>
    </message>
    <message>
      <source>The old entry is added twice, as when += stands for =.</source>
      <translation>旧表项被加了两次，例如把 = 写成了 +=。</translation>
    </message>
    <message>
      <source>The old entry is multiplied by 1 − α and also subtracted from the target.</source>
      <translation>旧表项既乘了 1 − α，又从目标中减去了。</translation>
    </message>
    <message>
      <source>The old entry is not subtracted from the target.</source>
      <translation>没有从目标中减去旧的表项。</translation>
    </message>
    <message>
      <source>The old files are kept.</source>
      <translation>旧文件已保留。</translation>
    </message>
    <message>
      <source>The order of actions must be 'gymnasium', or each of these once: {names}.</source>
      <translation>动作顺序必须是“gymnasium”，或者把以下动作各列一次：{names}。</translation>
    </message>
    <message>
      <source>The packed '{key}' data is damaged, or was made for a map of another size.</source>
      <translation>压缩的“{key}”数据已损坏，或属于另一种大小的地图。</translation>
    </message>
    <message>
      <source>The page begins after {count:,} steps.</source>
      <translation>这一页将从运行 {count:,} 步之后开始。</translation>
    </message>
    <message>
      <source>The page meets its own conditions before anything is changed.</source>
      <translation>不作任何改动，这一页就已满足它的条件。</translation>
    </message>
    <message>
      <source>The page now has a world of its own, and follows no file.</source>
      <translation>这一页现在有自己的世界，不再跟随文件。</translation>
    </message>
    <message>
      <source>The painted arrows' values</source>
      <translation>所画箭头的价值</translation>
    </message>
    <message>
      <source>The pane '{pane}' is for still pictures.</source>
      <translation>窗格“{pane}”只能用于静态图片。</translation>
    </message>
    <message>
      <source>The picture is damaged, or of a kind that cannot be read.</source>
      <translation>图片已损坏，或格式无法读取。</translation>
    </message>
    <message>
      <source>The picture is larger than the limit of {side} x {side} pixels.</source>
      <translation>图片超过了 {side} × {side} 像素的上限。</translation>
    </message>
    <message>
      <source>The picture shows no dark walls on a light ground.</source>
      <translation>图片中没有浅色背景上的深色墙。</translation>
    </message>
    <message>
      <source>The picture's {height} x {width} pixels were read as {rows} x {cols} cells, with {colour} for wall.</source>
      <translation>已将图片的 {height} × {width} 像素读作 {rows} × {cols} 格，{colour}为墙。</translation>
    </message>
    <message>
      <source>The policy is not optimal.</source>
      <translation>这个策略不是最优的。</translation>
    </message>
    <message>
      <source>The policy names no action in any state.</source>
      <translation>策略没有为任何状态给出动作。</translation>
    </message>
    <message>
      <source>The policy reaches states with no finite value, so nothing fits.</source>
      <translation>该策略会到达没有有限价值的状态，因此无法拟合。</translation>
    </message>
    <message>
      <source>The policy says nothing of {state}. States that are missing in all: {count:,}.</source>
      <translation>策略没有给出 {state} 的动作。共缺少 {count:,} 个状态。</translation>
    </message>
    <message>
      <source>The policy that is improved from.</source>
      <translation>从这个策略开始改进。</translation>
    </message>
    <message>
      <source>The policy that the agent follows, while it learns the values of the other.</source>
      <translation>智能体在学习另一个策略的价值时所遵循的策略。</translation>
    </message>
    <message>
      <source>The policy whose values are meant.</source>
      <translation>求哪个策略的价值。</translation>
    </message>
    <message>
      <source>The policy whose values are to be found.</source>
      <translation>要求出其价值的策略。</translation>
    </message>
    <message>
      <source>The policy's probabilities in state {state} must be 0 or more and sum to 1.</source>
      <translation>策略在状态 {state} 的概率必须非负且和为 1。</translation>
    </message>
    <message>
      <source>The preferences of the other actions here moved the other way.</source>
      <translation>此处其他动作的偏好朝相反方向变化。</translation>
    </message>
    <message>
      <source>The probabilities of '{action}' in '{state}' must be 0 or more and sum to 1; they sum to {total:.6g}.</source>
      <translation>状态“{state}”下动作“{action}”的概率必须非负且和为 1，目前的和为 {total:.6g}。</translation>
    </message>
    <message>
      <source>The probability weighs the next value and not the reward. Use Σ p (R + γ V).</source>
      <translation>概率只乘了后继价值，没有乘奖励。应为 Σ p (R + γ V)。</translation>
    </message>
    <message>
      <source>The probability weighs the reward and not the next value. Use Σ p (R + γ V).</source>
      <translation>概率只乘了奖励，没有乘后继价值。应为 Σ p (R + γ V)。</translation>
    </message>
    <message>
      <source>The program took steps after an episode had ended, without calling reset.</source>
      <translation>程序在回合结束后没有调用 reset 就继续走了。</translation>
    </message>
    <message>
      <source>The quantity '{name}' has no finite value here.</source>
      <translation>“{name}”这个量在此不是有限值。</translation>
    </message>
    <message>
      <source>The random policy's values</source>
      <translation>随机策略的价值</translation>
    </message>
    <message>
      <source>The representation cannot change during a run.</source>
      <translation>运行过程中不能更改表示方式。</translation>
    </message>
    <message>
      <source>The representation holds it back</source>
      <translation>表示方式限制了它</translation>
    </message>
    <message>
      <source>The rest of this row of M moved likewise, but without the 1.</source>
      <translation>M 中这一行的其余元素也照此更新，只是不加 1。</translation>
    </message>
    <message>
      <source>The reward has the wrong sign.</source>
      <translation>奖励的正负号反了。</translation>
    </message>
    <message>
      <source>The reward is discounted too.</source>
      <translation>奖励也被打了折扣。</translation>
    </message>
    <message>
      <source>The reward is left out of the target.</source>
      <translation>目标中漏了奖励。</translation>
    </message>
    <message>
      <source>The reward is noisy: its mean is {mean}, its standard deviation {noise}.</source>
      <translation>奖励带有噪声：均值为 {mean}，标准差为 {noise}。</translation>
    </message>
    <message>
      <source>The reward of the step that ends the episode is left out. Only the next value is dropped there: the target is the reward alone.</source>
      <translation>漏掉了结束回合那一步的奖励。那一步只应去掉后继价值：目标值就是奖励本身。</translation>
    </message>
    <message>
      <source>The reward of {move} is noisy. Add a 'reward' column.</source>
      <translation>{move} 的奖励带有噪声。请添加“reward”列。</translation>
    </message>
    <message>
      <source>The reward per step will be plotted here.</source>
      <translation>每步的奖励会画在这里。</translation>
    </message>
    <message>
      <source>The rewards are as the World pane shows them.</source>
      <translation>奖励以“世界”窗格所示为准。</translation>
    </message>
    <message>
      <source>The right choice: {numbers}</source>
      <translation>正确选项：{numbers}</translation>
    </message>
    <message>
      <source>The roster has no students.</source>
      <translation>名单中没有学生。</translation>
    </message>
    <message>
      <source>The rule</source>
      <translation>更新规则</translation>
    </message>
    <message>
      <source>The rule has stopped</source>
      <translation>规则已停止</translation>
    </message>
    <message>
      <source>The rule stopped: a value overflowed, or an error was raised.</source>
      <translation>规则已停止：数值溢出，或抛出了异常。</translation>
    </message>
    <message>
      <source>The rule was stopped in step {step:,}.</source>
      <translation>规则在第 {step:,} 步被停止。</translation>
    </message>
    <message>
      <source>The rule's arguments do not fit its tables.</source>
      <translation>规则的参数与它的表格不符。</translation>
    </message>
    <message>
      <source>The rule's tables would have {count:,} entries; the limit is {limit:,}.</source>
      <translation>该规则的表格将有 {count:,} 个表项，上限为 {limit:,}。</translation>
    </message>
    <message>
      <source>The rule's text does not have the arguments that the file lists.</source>
      <translation>规则源码的参数与文件中列出的不一致。</translation>
    </message>
    <message>
      <source>The run did not go as recorded: it made {steps:,} steps in {episodes:,} episodes. The file may have been edited. {cause}</source>
      <translation>运行结果与记录不符：它在 {episodes:,} 个回合中走了 {steps:,} 步。文件可能被改动过。{cause}</translation>
    </message>
    <message>
      <source>The run has changed since the question, so no step was made.</source>
      <translation>出题之后运行有了变化，因此没有执行这一步。</translation>
    </message>
    <message>
      <source>The run has gone ahead to the next update that changes something.</source>
      <translation>已运行到下一次会改变数值的更新。</translation>
    </message>
    <message>
      <source>The run that you left is kept under Run &gt; Earlier runs.</source>
      <translation>刚才的运行已保留在“运行 &gt; 先前的运行”中。</translation>
    </message>
    <message>
      <source>The same for all.</source>
      <translation>人人相同。</translation>
    </message>
    <message>
      <source>The same policy</source>
      <translation>同一个策略</translation>
    </message>
    <message>
      <source>The same seed gives the same run, step for step.</source>
      <translation>相同的种子得到相同的运行，每一步都一样。</translation>
    </message>
    <message>
      <source>The same seed gives the same sheet.</source>
      <translation>相同的种子生成相同的练习卷。</translation>
    </message>
    <message>
      <source>The same seed gives the same world.</source>
      <translation>相同的种子生成相同的世界。</translation>
    </message>
    <message>
      <source>The same seed throws the same grains.</source>
      <translation>相同的种子撒出相同的米粒。</translation>
    </message>
    <message>
      <source>The same, for longer</source>
      <translation>设置不变，运行更久</translation>
    </message>
    <message>
      <source>The saved run is damaged: '{name}' does not fit the rest.</source>
      <translation>已保存的运行已损坏：“{name}”与其余部分不符。</translation>
    </message>
    <message>
      <source>The saved runs are of another world. They are under Run &gt; Earlier runs.</source>
      <translation>保存的运行属于另一个世界，可在“运行 &gt; 先前的运行”中找到。</translation>
    </message>
    <message>
      <source>The score in the status line</source>
      <translation>状态栏中的评价</translation>
    </message>
    <message>
      <source>The search is over: each action that it tried takes its mean return Ḡ. Simulations that began with this one: {count}.</source>
      <translation>搜索结束：尝试过的每个动作取其平均回报 Ḡ。以此动作开始的模拟有 {count} 次。</translation>
    </message>
    <message>
      <source>The seed must be 0 or more.</source>
      <translation>种子不能小于 0。</translation>
    </message>
    <message>
      <source>The seeds would go past {limit:,}.</source>
      <translation>种子将超过 {limit:,}。</translation>
    </message>
    <message>
      <source>The settings as they are</source>
      <translation>现有的设置</translation>
    </message>
    <message>
      <source>The share of cells that are holes.</source>
      <translation>冰窟窿所占格子的比例。</translation>
    </message>
    <message>
      <source>The share of cells to wall.</source>
      <translation>墙所占格子的比例。</translation>
    </message>
    <message>
      <source>The share of rock before smoothing.</source>
      <translation>平滑之前岩石所占的比例。</translation>
    </message>
    <message>
      <source>The share of spare walls that get an opening. With 0 there is one way through.</source>
      <translation>多余的墙中被打通的比例。为 0 时只有一条通路。</translation>
    </message>
    <message>
      <source>The share of the optimum that a greedy policy may lose, and still count as optimal. Unset, it is 0.05 if a world leaves anything to chance, and otherwise 0.</source>
      <translation>贪心策略比最优值少多大比例时，仍算作最优。不设置时，世界有随机性则为 0.05，否则为 0。</translation>
    </message>
    <message>
      <source>The sheet spans more than {limit:,} cells. Save it as CSV.</source>
      <translation>工作表的范围超过了 {limit:,} 个单元格。请另存为 CSV。</translation>
    </message>
    <message>
      <source>The sign is wrong.</source>
      <translation>正负号错了。</translation>
    </message>
    <message>
      <source>The size above the map is {stated}, but the map is {rows} x {cols}.</source>
      <translation>地图上方写的尺寸是 {stated}，但地图是 {rows} x {cols}。</translation>
    </message>
    <message>
      <source>The size above the map was left out.</source>
      <translation>已略去地图上方的尺寸。</translation>
    </message>
    <message>
      <source>The size of each hidden layer, as in 64x64 for two layers.</source>
      <translation>各隐藏层的大小，例如 64x64 表示两层。</translation>
    </message>
    <message>
      <source>The size of the plot when it is copied, saved or exported.</source>
      <translation>复制、保存或导出时图表的尺寸。</translation>
    </message>
    <message>
      <source>The slip is left out: a move does not always go where it aims.</source>
      <translation>漏掉了打滑：移动并不总是朝着预想的方向。</translation>
    </message>
    <message>
      <source>The spaces before every line were read as floor.</source>
      <translation>每行开头的空格已读作空地。</translation>
    </message>
    <message>
      <source>The spaces were read as gaps between the cells.</source>
      <translation>已将空格读作格子之间的间隔。</translation>
    </message>
    <message>
      <source>The standard deviation of a reward around its mean.</source>
      <translation>奖励围绕其均值的标准差。</translation>
    </message>
    <message>
      <source>The standard deviation of normal noise that is added to every reward.</source>
      <translation>加在每个奖励上的正态噪声的标准差。</translation>
    </message>
    <message>
      <source>The standard deviation that the agent believes a reward to have.</source>
      <translation>智能体所认为的奖励的标准差。</translation>
    </message>
    <message>
      <source>The standard deviation with which the means are drawn.</source>
      <translation>抽取各臂均值时所用的标准差。</translation>
    </message>
    <message>
      <source>The start and the goal cannot both be at ({row},{col}).</source>
      <translation>起点和终点不能都在 ({row},{col})。</translation>
    </message>
    <message>
      <source>The start's probabilities must be 0 or more and sum to 1.</source>
      <translation>起点的各个概率须不小于 0，且总和为 1。</translation>
    </message>
    <message>
      <source>The starting table is for a world with other states or actions. Choose another.</source>
      <translation>初始表属于状态或动作不同的另一个世界。请另选一个。</translation>
    </message>
    <message>
      <source>The state is never advanced: every update goes to the state in which the episode began. Is state = next_state missing?</source>
      <translation>状态从未推进：每次更新都写到了本回合开始时的状态。是不是漏了 state = next_state？</translation>
    </message>
    <message>
      <source>The state's best entry is subtracted from the target, not the one that is updated.</source>
      <translation>从目标中减去的是该状态的最大表项，而不是正在更新的表项。</translation>
    </message>
    <message>
      <source>The states are too large, or keep growing: one is {state}. A state should hold only what the future depends on.</source>
      <translation>状态过大或在不断增长，例如 {state}。状态只应包含决定未来所需的信息。</translation>
    </message>
    <message>
      <source>The step begins at {here}, but the one before it left the agent at {there}.</source>
      <translation>这一步从 {here} 开始，但上一步结束时智能体在 {there}。</translation>
    </message>
    <message>
      <source>The step cap is too short</source>
      <translation>步数上限太小</translation>
    </message>
    <message>
      <source>The steps before this one only fill the replay buffer.</source>
      <translation>在这一步之前的各步只用来填充回放缓冲区。</translation>
    </message>
    <message>
      <source>The steps of {name} could not be tested against its table P: {reason}.</source>
      <translation>无法用转移表 P 核对 {name} 的实际步骤：{reason}。</translation>
    </message>
    <message>
      <source>The student may change</source>
      <translation>学生可以修改</translation>
    </message>
    <message>
      <source>The successor representation keeps a row for each action in each state. This world needs {rows:,}; the limit is {limit:,}.</source>
      <translation>后继表示为每个状态的每个动作保存一行。这个世界需要 {rows:,} 行，上限为 {limit:,}。</translation>
    </message>
    <message>
      <source>The successor rows have outgrown their limit of {limit:,} entries. Reset the run to clear them.</source>
      <translation>后继表示已超出 {limit:,} 个元素的上限。请重置运行以将其清空。</translation>
    </message>
    <message>
      <source>The suggested '{key}' must be a number or a word.</source>
      <translation>建议的“{key}”必须是数字或单词。</translation>
    </message>
    <message>
      <source>The sweeps settled on values that are not the exact ones: state {state} has {value:.9g} and is worth {exact:.9g}.</source>
      <translation>扫描收敛到的并非精确值：状态 {state} 得到 {value:.9g}，实际应为 {exact:.9g}。</translation>
    </message>
    <message>
      <source>The table could not be checked.</source>
      <translation>无法核对此表。</translation>
    </message>
    <message>
      <source>The table has a known mistake: {kind}.</source>
      <translation>表中有一种已知的错误：{kind}。</translation>
    </message>
    <message>
      <source>The table has far more entries than this world has states.</source>
      <translation>表项的数量远多于这个世界的状态数。</translation>
    </message>
    <message>
      <source>The table has no transitions.</source>
      <translation>表格中没有转移。</translation>
    </message>
    <message>
      <source>The table has {count:,} entries; with expect the limit is {limit:,}.</source>
      <translation>这张表有 {count:,} 个表项；使用 expect 时上限是 {limit:,} 个。</translation>
    </message>
    <message>
      <source>The table holds integers, so every result loses its fraction. Make it of floats.</source>
      <translation>表里存的是整数，每个结果的小数部分都丢了。请改用浮点数。</translation>
    </message>
    <message>
      <source>The table in your file.</source>
      <translation>你的文件中的表。</translation>
    </message>
    <message>
      <source>The table is made anew for every episode, so nothing that is learned is kept. Make it once, before the loop.</source>
      <translation>每个回合都重新创建了表，所以学到的东西都没有保留下来。请只在循环之前创建一次。</translation>
    </message>
    <message>
      <source>The table is not the exact one.</source>
      <translation>这张表与精确值不符。</translation>
    </message>
    <message>
      <source>The table is {shape}. For this world a V table is {grid}, and a Q table is {states} x {actions}.</source>
      <translation>表格为 {shape}。这个世界的 V 表应为 {grid}，Q 表应为 {states} × {actions}。</translation>
    </message>
    <message>
      <source>The table leaves some states out.</source>
      <translation>表中缺少一些状态。</translation>
    </message>
    <message>
      <source>The table numbers its states or actions otherwise than the environment does, as when rows and columns are swapped or an index is off by one.</source>
      <translation>表对状态或动作的编号与环境不同，例如行列颠倒或下标差一。</translation>
    </message>
    <message>
      <source>The table still holds what it learned before that. New runs do learn, so begin again.</source>
      <translation>表格里还留着那之前学到的内容。新的运行能够学会，所以请重新开始。</translation>
    </message>
    <message>
      <source>The table was printed with '...' in place of some of its entries. Save it whole, with numpy.savetxt, numpy.save or DataFrame.to_csv.</source>
      <translation>这张表打印时用“...”省略了部分条目。请用 numpy.savetxt、numpy.save 或 DataFrame.to_csv 完整保存。</translation>
    </message>
    <message>
      <source>The table's rows are one and the same list, as [[0] * n] * m makes them, so an update changes every state. Make a new list for each state.</source>
      <translation>表的各行是同一个列表（[[0] * n] * m 就会这样），所以一次更新会改变所有状态。请为每个状态新建一个列表。</translation>
    </message>
    <message>
      <source>The target averages the next actions, as Expected Sarsa does with ε = {epsilon:g}.</source>
      <translation>目标对下一步的各个动作取了期望，如同 ε = {epsilon:g} 的期望 Sarsa。</translation>
    </message>
    <message>
      <source>The target is R + γ + the next value: a plus stands where × belongs.</source>
      <translation>目标成了 R + γ + 下一个价值：乘号写成了加号。</translation>
    </message>
    <message>
      <source>The target is R + γ − the next value: a minus stands where × belongs.</source>
      <translation>目标成了 R + γ − 下一个价值：乘号写成了减号。</translation>
    </message>
    <message>
      <source>The target is the reward alone: the next value is left out, or is always 0. Is a done mask the wrong way round?</source>
      <translation>目标只有奖励：下一个价值被漏掉了，或者总是 0。done 掩码是不是写反了？</translation>
    </message>
    <message>
      <source>The target looks up the next action in this state, not in the next one.</source>
      <translation>目标在当前状态而不是下一个状态中查找下一个动作。</translation>
    </message>
    <message>
      <source>The target looks up this state's best action in the next state.</source>
      <translation>目标在下一个状态中查找的是当前状态的最优动作。</translation>
    </message>
    <message>
      <source>The target uses a next action that is neither the best one nor the one then taken. Is the action chosen a second time?</source>
      <translation>目标所用的下一个动作既不是最优动作，也不是随后实际执行的动作。动作是不是又重新选了一次？</translation>
    </message>
    <message>
      <source>The target uses the action taken next, as Sarsa does.</source>
      <translation>目标用了下一步实际的动作，这是 Sarsa 的做法。</translation>
    </message>
    <message>
      <source>The target uses the best action of this state, not of the next one.</source>
      <translation>目标用了当前状态的最佳动作，而不是下一状态的。</translation>
    </message>
    <message>
      <source>The target uses the best next action's number, not its value: argmax for max.</source>
      <translation>目标用了最佳下一个动作的编号，而不是它的价值：max 写成了 argmax。</translation>
    </message>
    <message>
      <source>The target uses the best next action, as Q-learning does.</source>
      <translation>目标用了下一步的最优动作，这是 Q 学习的做法。</translation>
    </message>
    <message>
      <source>The target uses the entry itself, not that of the next state.</source>
      <translation>目标用了表项自身，而不是下一状态的表项。</translation>
    </message>
    <message>
      <source>The target uses the episode's total reward so far, not the step's own.</source>
      <translation>目标用了本回合至今的累计奖励，而不是这一步的奖励。</translation>
    </message>
    <message>
      <source>The target uses the largest action number: max of a dict gives a key, not a value.</source>
      <translation>目标用了最大的动作编号：对字典取 max 得到的是键，而不是值。</translation>
    </message>
    <message>
      <source>The target uses the largest entry of the whole table, not of the next state.</source>
      <translation>目标用了整张表中最大的表项，而不是下一个状态中最大的。</translation>
    </message>
    <message>
      <source>The target uses the mean of the next actions.</source>
      <translation>目标用了下一步各动作的均值。</translation>
    </message>
    <message>
      <source>The target uses the next action's number, not its value.</source>
      <translation>目标用了下一个动作的编号，而不是它的价值。</translation>
    </message>
    <message>
      <source>The target uses the reward of the step before.</source>
      <translation>目标用了上一步的奖励。</translation>
    </message>
    <message>
      <source>The target uses the same action again in the next state.</source>
      <translation>目标在下一状态沿用了同一个动作。</translation>
    </message>
    <message>
      <source>The target uses the sum of the next actions.</source>
      <translation>目标用了下一步各动作的总和。</translation>
    </message>
    <message>
      <source>The target uses the worst next action: min stands for max.</source>
      <translation>目标用了最差的下一个动作：max 写成了 min。</translation>
    </message>
    <message>
      <source>The target weighs the next actions by probabilities that sum to {total:g}, not 1.</source>
      <translation>目标给下一步各个动作加权所用的概率之和是 {total:g}，而不是 1。</translation>
    </message>
    <message>
      <source>The targets are right, but the learning rate falls as the run goes on.</source>
      <translation>目标是对的，但学习率随着运行逐渐减小。</translation>
    </message>
    <message>
      <source>The terminal states are counted too.</source>
      <translation>把终止状态也算进去了。</translation>
    </message>
    <message>
      <source>The terminal states are left out. They are states too.</source>
      <translation>漏掉了终止状态。它们也是状态。</translation>
    </message>
    <message>
      <source>The text of the rule '{name}' cannot be saved, so a saved run of it cannot go on. Write a rule in a file or a notebook, with constants that are plain numbers.</source>
      <translation>规则“{name}”的代码无法保存，因此它保存下来的运行无法继续。请把规则写在文件或笔记本中，并只用普通数字作常量。</translation>
    </message>
    <message>
      <source>The textbook's</source>
      <translation>教材中的策略</translation>
    </message>
    <message>
      <source>The tree grows by a node with each simulation. A rollout judges the leaf.</source>
      <translation>每次模拟给树添一个节点，叶节点由推演来评估。</translation>
    </message>
    <message>
      <source>The truth, the best fit, where TD(0) settles and what is learned, on one scale.</source>
      <translation>真实价值、最佳拟合、TD(0) 的收敛点和当前所学，共用一个色标。</translation>
    </message>
    <message>
      <source>The update assumes that the next action, at {state}, is “{assumed}”.</source>
      <translation>这次更新假定下一步在 {state} 的动作是“{assumed}”。</translation>
    </message>
    <message>
      <source>The update before assumed “{assumed}” at {state}, but the agent chose “{taken}”.</source>
      <translation>上一次更新假定在 {state} 选“{assumed}”，但智能体选了“{taken}”。</translation>
    </message>
    <message>
      <source>The update changes all of a state's entries, not just the action's.</source>
      <translation>更新改变了一个状态的所有表项，而不只是该动作的表项。</translation>
    </message>
    <message>
      <source>The update goes to a state other than the one that was left.</source>
      <translation>更新写到的状态不是刚离开的状态。</translation>
    </message>
    <message>
      <source>The update goes to the action of the step before.</source>
      <translation>更新写到了上一步的动作。</translation>
    </message>
    <message>
      <source>The update goes to the next action, not to the one that was taken. Is the action advanced before the update?</source>
      <translation>更新写到了下一个动作，而不是刚执行的动作。是不是在更新之前就推进了动作？</translation>
    </message>
    <message>
      <source>The update goes to the next state and action, not to those of the step. Are they advanced before the update?</source>
      <translation>更新写到了下一个状态和动作，而不是这一步的。是不是在更新之前就推进了它们？</translation>
    </message>
    <message>
      <source>The update goes to the next state, not to the one that was left. Is the state advanced before the update?</source>
      <translation>更新写到了下一个状态，而不是刚离开的状态。是不是在更新之前就推进了状态？</translation>
    </message>
    <message>
      <source>The update goes to the right state, but to an action other than the one taken.</source>
      <translation>更新写到的状态是对的，但动作不是刚执行的那个。</translation>
    </message>
    <message>
      <source>The update goes to the state of the step before.</source>
      <translation>更新写到了上一步的状态。</translation>
    </message>
    <message>
      <source>The update has no term '{name}'.</source>
      <translation>这次更新没有“{name}”这一项。</translation>
    </message>
    <message>
      <source>The update is right on some steps, and missing on the others.</source>
      <translation>有些步的更新是对的，其余的步则没有更新。</translation>
    </message>
    <message>
      <source>The update uses “{assumed}” at {state}, which the agent has chosen to do next.</source>
      <translation>这次更新用的是 {state} 的动作“{assumed}”，这正是智能体选定的下一步。</translation>
    </message>
    <message>
      <source>The update waits for the next action.</source>
      <translation>更新要等下一个动作选定。</translation>
    </message>
    <message>
      <source>The updates use rewards other than the environment's: {pairs}.</source>
      <translation>更新所用的奖励与环境给出的不同：{pairs}。</translation>
    </message>
    <message>
      <source>The values beside how far the last update moved each of them. Press Step.</source>
      <translation>并排显示价值和上一次更新带来的变化量。请按“单步”。</translation>
    </message>
    <message>
      <source>The values had not settled after {count:,} sweeps.</source>
      <translation>扫描 {count:,} 轮后，价值仍未收敛。</translation>
    </message>
    <message>
      <source>The values hold only if P lists the mean of each reward: {evidence}.</source>
      <translation>只有当 P 列出的是各奖励的均值时，这些价值才成立：{evidence}。</translation>
    </message>
    <message>
      <source>The values may be off by as much as {error:.2g}.</source>
      <translation>价值的误差可能达到 {error:.2g}。</translation>
    </message>
    <message>
      <source>The values overflowed</source>
      <translation>价值溢出了</translation>
    </message>
    <message>
      <source>The values overflowed at step {step:,}. The likely cause: {settings}.</source>
      <translation>价值在第 {step:,} 步溢出。可能的原因：{settings}。</translation>
    </message>
    <message>
      <source>The values overflowed in {count:,} of its runs, so it has no means. A smaller learning rate may cure that.</source>
      <translation>有 {count:,} 次运行的价值溢出，因此没有均值。减小学习率或许可以解决。</translation>
    </message>
    <message>
      <source>The view '{view}' is for still pictures of the values and q panes.</source>
      <translation>视图“{view}”只适用于价值和 Q 值窗格的静态图片。</translation>
    </message>
    <message>
      <source>The walls are as the World pane shows them.</source>
      <translation>墙以“世界”窗格所示为准。</translation>
    </message>
    <message>
      <source>The watched entry changed.</source>
      <translation>被监视的表项变了。</translation>
    </message>
    <message>
      <source>The way is blocked at step 1000, and curiosity finds the new one sooner.</source>
      <translation>道路在第 1000 步被堵死，好奇心能更快找到新路。</translation>
    </message>
    <message>
      <source>The way of choosing must take the rule's own table, {name}.</source>
      <translation>选择动作的函数必须使用规则自己的表格 {name}。</translation>
    </message>
    <message>
      <source>The weights diverged</source>
      <translation>权重发散了</translation>
    </message>
    <message>
      <source>The weights diverged, and the run stopped at step {step:,}. Rewind to see how. A smaller step size may cure it; off-policy, with shared weights, it may not.</source>
      <translation>权重发散，运行在第 {step:,} 步停止。可以回退查看经过。减小学习率也许能解决；但在异策略且共用权重时未必可以。</translation>
    </message>
    <message>
      <source>The weights stay bounded. The projected error falls, but the true one only creeps.</source>
      <translation>权重保持有界。投影误差降了下来，真实误差却几乎不动。</translation>
    </message>
    <message>
      <source>The whole grid has {cells:,} cells.</source>
      <translation>整个网格共 {cells:,} 格。</translation>
    </message>
    <message>
      <source>The width, in cells.</source>
      <translation>宽度，以格计。</translation>
    </message>
    <message>
      <source>The window differs from this page.</source>
      <translation>窗口中的设置与这一页不同。</translation>
    </message>
    <message>
      <source>The workbook is empty.</source>
      <translation>工作簿是空的。</translation>
    </message>
    <message>
      <source>The workbook or archive is damaged or cut short.</source>
      <translation>工作簿或压缩包已损坏或不完整。</translation>
    </message>
    <message>
      <source>The world file '{name}' is missing, and the lesson holds no copy of it. Ask its author for the file, and put it where the lesson is.</source>
      <translation>找不到世界文件“{name}”，课程中也没有它的副本。请向作者索取该文件，并把它和课程放在一起。</translation>
    </message>
    <message>
      <source>The world grew to {rows} x {cols} to fit.</source>
      <translation>世界已扩大到 {rows} × {cols} 以容纳内容。</translation>
    </message>
    <message>
      <source>The world has changed since its runs were saved. They go on in it, until Reset.</source>
      <translation>保存运行之后，世界有过改动。运行将在改动后的世界中继续，按“重置”可重新开始。</translation>
    </message>
    <message>
      <source>The world has no '{name}'.</source>
      <translation>这个世界没有“{name}”。</translation>
    </message>
    <message>
      <source>The world has no goal for the agent to reach.</source>
      <translation>世界中没有可供智能体到达的终点。</translation>
    </message>
    <message>
      <source>The world has {count:,} states; advice is for worlds of up to {limit:,}. Try a smaller one of the same kind, or compare settings in an experiment.</source>
      <translation>这个世界有 {count:,} 个状态；建议只适用于不超过 {limit:,} 个状态的世界。请试试同类的小世界，或在实验中比较各种设置。</translation>
    </message>
    <message>
      <source>The world has {count:,} states; the limit is {limit:,} states.</source>
      <translation>世界有 {count:,} 个状态，上限为 {limit:,} 个。</translation>
    </message>
    <message>
      <source>The world is open, but not its learners and runs. {problem}</source>
      <translation>世界已打开，但它的学习者和运行未能打开。{problem}</translation>
    </message>
    <message>
      <source>The world is too large to be marked. Draw a smaller one.</source>
      <translation>世界太大，无法批改。请画一个小一些的。</translation>
    </message>
    <message>
      <source>The world is {rows} x {cols} cells; the limit is {limit} x {limit}.</source>
      <translation>世界为 {rows} × {cols} 格，上限为 {limit} × {limit}。</translation>
    </message>
    <message>
      <source>The world must have {rows} rows and {cols} columns.</source>
      <translation>世界必须有 {rows} 行、{cols} 列。</translation>
    </message>
    <message>
      <source>The world over its values, beside the Q values.</source>
      <translation>左边是叠加了价值的世界，旁边是 Q 值。</translation>
    </message>
    <message>
      <source>The world that will be made.</source>
      <translation>将要生成的世界。</translation>
    </message>
    <message>
      <source>The world was changed at step {step:,}.</source>
      <translation>世界在第 {step:,} 步被改过。</translation>
    </message>
    <message>
      <source>The world was saved, but not its learning. {problem}</source>
      <translation>世界已保存，但学习成果未能保存。{problem}</translation>
    </message>
    <message>
      <source>The world's moves have {count:,} outcomes in all; the limit is {limit:,} outcomes. Use a smaller world, fewer moves, or no slip or gusts.</source>
      <translation>世界中的动作共有 {count:,} 种结果，上限为 {limit:,} 种。请缩小世界、减少动作，或关闭打滑和阵风。</translation>
    </message>
    <message>
      <source>The world's rules</source>
      <translation>世界规则</translation>
    </message>
    <message>
      <source>The world, the agent and its route, over what each state is worth.</source>
      <translation>世界、智能体及其路线，底色为各状态的价值。</translation>
    </message>
    <message>
      <source>The world, the agent with its trail, and where the greedy policy leads.</source>
      <translation>世界、智能体及其足迹，以及贪心策略的路线。</translation>
    </message>
    <message>
      <source>The world, the values, the Q values and the progress, each in a pane of its own.</source>
      <translation>世界、价值、Q 值和进度各占一个窗格。</translation>
    </message>
    <message>
      <source>The worlds of an experiment may have {states:,} states and {outcomes:,} outcomes in all. Try fewer, or smaller ones.</source>
      <translation>一个实验的所有世界合计最多可有 {states:,} 个状态和 {outcomes:,} 个结果。请减少世界，或改用更小的世界。</translation>
    </message>
    <message>
      <source>The {colour} door at {place} is locked: it has no such key.</source>
      <translation>{place} 的{colour}门锁着：它没有这把钥匙。</translation>
    </message>
    <message>
      <source>The {colour} key lies behind a door whose key is locked away: {places}.</source>
      <translation>{colour}钥匙在一扇门后面，而那扇门的钥匙也被锁住了：{places}。</translation>
    </message>
    <message>
      <source>The {colour} key lies behind its own door: {places}.</source>
      <translation>{colour}钥匙在它自己的门后面：{places}。</translation>
    </message>
    <message>
      <source>The {new} replaces the {old} at ({row},{col}).</source>
      <translation>({row},{col}) 处的{old}已被{new}取代。</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>There are more cells than in the header.</source>
      <translation>单元格比表头多。</translation>
    </message>
    <message>
      <source>There are no numbers in it.</source>
      <translation>其中没有数字。</translation>
    </message>
    <message>
      <source>There are no visits to show: run an algorithm that takes steps.</source>
      <translation>没有访问次数可显示：请运行一个会走动的算法。</translation>
    </message>
    <message>
      <source>There are none.</source>
      <translation>没有。</translation>
    </message>
    <message>
      <source>There are two '{name}' columns.</source>
      <translation>有两个“{name}”列。</translation>
    </message>
    <message>
      <source>There are {count} cells under a header of {width}. Put quotes around a name or a number that has a comma in it.</source>
      <translation>表头有 {width} 列，此行却有 {count} 列。请给含逗号的名称或数字加上引号。</translation>
    </message>
    <message>
      <source>There is no action '{action}' in {state}.</source>
      <translation>{state} 没有动作“{action}”。</translation>
    </message>
    <message>
      <source>There is no action '{name}'.</source>
      <translation>没有“{name}”这个动作。</translation>
    </message>
    <message>
      <source>There is no algorithm '{name}'.</source>
      <translation>没有名为“{name}”的算法。</translation>
    </message>
    <message>
      <source>There is no answer.</source>
      <translation>没有作答。</translation>
    </message>
    <message>
      <source>There is no builder '{name}'.</source>
      <translation>没有名为“{name}”的构建器。</translation>
    </message>
    <message>
      <source>There is no curve '{name}' to hide.</source>
      <translation>没有可隐藏的曲线“{name}”。</translation>
    </message>
    <message>
      <source>There is no fact '{name}' to fill in here.</source>
      <translation>没有名为“{name}”的引用值可填入此处。</translation>
    </message>
    <message>
      <source>There is no figure '{name}'.</source>
      <translation>没有名为“{name}”的图。</translation>
    </message>
    <message>
      <source>There is no file '{name}'.</source>
      <translation>没有名为“{name}”的文件。</translation>
    </message>
    <message>
      <source>There is no file or folder '{name}'.</source>
      <translation>没有名为“{name}”的文件或文件夹。</translation>
    </message>
    <message>
      <source>There is no file or lesson '{name}'.</source>
      <translation>没有名为“{name}”的文件或课程。</translation>
    </message>
    <message>
      <source>There is no file or preset '{name}'.</source>
      <translation>没有名为“{name}”的文件或预设。</translation>
    </message>
    <message>
      <source>There is no generator '{name}'.</source>
      <translation>没有名为“{name}”的生成器。</translation>
    </message>
    <message>
      <source>There is no goal</source>
      <translation>没有终点</translation>
    </message>
    <message>
      <source>There is no key '{key}' here.</source>
      <translation>此处没有“{key}”这个键。</translation>
    </message>
    <message>
      <source>There is no learner {learner} here. The file holds {count}, numbered from 0.</source>
      <translation>这里没有学习者 {learner}。文件中共有 {count} 个，从 0 开始编号。</translation>
    </message>
    <message>
      <source>There is no measure '{name}'.</source>
      <translation>没有“{name}”这个指标。</translation>
    </message>
    <message>
      <source>There is no policy or file '{name}'.</source>
      <translation>没有名为“{name}”的策略或文件。</translation>
    </message>
    <message>
      <source>There is no policy to evaluate: choose a policy.csv, or run a learner first.</source>
      <translation>没有可评估的策略：请选择 policy.csv，或先运行一个学习者。</translation>
    </message>
    <message>
      <source>There is no preset '{name}'.</source>
      <translation>没有名为“{name}”的预设。</translation>
    </message>
    <message>
      <source>There is no progress to plot: run an algorithm for an episode first.</source>
      <translation>没有可绘制的进度：请先让算法运行一个回合。</translation>
    </message>
    <message>
      <source>There is no question {names}.</source>
      <translation>没有这些题：{names}。</translation>
    </message>
    <message>
      <source>There is no rule '{name}'.</source>
      <translation>没有“{name}”这条规则。</translation>
    </message>
    <message>
      <source>There is no rule here. Put @gridstudio.rule above a function.</source>
      <translation>这里没有规则。请在函数上方加上 @gridstudio.rule。</translation>
    </message>
    <message>
      <source>There is no state '{name}'.</source>
      <translation>没有名为“{name}”的状态。</translation>
    </message>
    <message>
      <source>There is no table: give watch q=lambda: Q, or v=lambda: V.</source>
      <translation>没有表：请给 watch 传入 q=lambda: Q 或 v=lambda: V。</translation>
    </message>
    <message>
      <source>There is no text encoding '{name}'. Usual ones are gbk, big5, cp1252 and utf-16.</source>
      <translation>没有名为“{name}”的文本编码。常用的有 gbk、big5、cp1252 和 utf-16。</translation>
    </message>
    <message>
      <source>There is no unsaved work to recover.</source>
      <translation>没有可恢复的未保存内容。</translation>
    </message>
    <message>
      <source>There is no {colour} key, so this door is only a wall: {places}.</source>
      <translation>没有{colour}钥匙，所以这扇门只是一堵墙：{places}。</translation>
    </message>
    <message>
      <source>There is nothing to animate: run an algorithm first.</source>
      <translation>没有可做成动画的内容：请先运行一个算法。</translation>
    </message>
    <message>
      <source>There is nothing to compare: run an algorithm first.</source>
      <translation>没有可比较的内容：请先运行一个算法。</translation>
    </message>
    <message>
      <source>There is nothing to pass for '{argument}' in {function}. Give it a default, or name it one of: {names}.</source>
      <translation>没有可传给 {function} 的参数“{argument}”的值。请给它默认值，或改用以下名称之一：{names}。</translation>
    </message>
    <message>
      <source>There is nothing to plot.</source>
      <translation>没有可绘制的内容。</translation>
    </message>
    <message>
      <source>There is nowhere to start: every start is a terminal state.</source>
      <translation>没有地方可以出发：所有起点都是终止状态。</translation>
    </message>
    <message>
      <source>There is nowhere to start: paint a start or some floor.</source>
      <translation>没有地方可以出发：请画一个起点或一些空地。</translation>
    </message>
    <message>
      <source>There is nowhere to start: the agent cannot stand and play on in any cell.</source>
      <translation>没有地方可以出发：没有一个格子能让智能体停留并继续行动。</translation>
    </message>
    <message>
      <source>There must be one list of rows or one dict, with nothing after it.</source>
      <translation>只能有一个由各行组成的列表或一个字典，其后不能再有内容。</translation>
    </message>
    <message>
      <source>There was no time to try it for longer, which may be all that it needs.</source>
      <translation>来不及试得更久，也许它只是需要更久。</translation>
    </message>
    <message>
      <source>There was not enough memory.</source>
      <translation>内存不足。</translation>
    </message>
    <message>
      <source>These are the exact values of a policy that is not optimal, as when policy iteration stops while the policy is still changing.</source>
      <translation>这些是某个非最优策略的精确价值，像是策略迭代在策略仍在变化时就停止了。</translation>
    </message>
    <message>
      <source>These are the optimal values, not those of the policy.</source>
      <translation>这些是最优价值，不是该策略的价值。</translation>
    </message>
    <message>
      <source>These are the values for another γ.</source>
      <translation>这是另一个 γ 下的价值。</translation>
    </message>
    <message>
      <source>These are the values for gamma = {yours:g}. This world has gamma = {ours:g}.</source>
      <translation>这些是 γ = {yours:g} 时的价值，而这个世界的 γ = {ours:g}。</translation>
    </message>
    <message>
      <source>These are the values of taking one and the same action everywhere: the policy is never improved, or the best action is not the one that is kept.</source>
      <translation>这些是处处采取同一个动作的价值：策略从未被改进，或者保留下来的不是最佳动作。</translation>
    </message>
    <message>
      <source>These are the values of the epsilon-greedy policy with epsilon = {epsilon:g}: they count the cost of exploring, as Sarsa's do.</source>
      <translation>这些是 ε = {epsilon:g} 的 ε-贪心策略的价值：和 Sarsa 一样，计入了探索的代价。</translation>
    </message>
    <message>
      <source>These are the values of the uniform random policy, not the optimal ones: the actions are averaged where the best should be taken.</source>
      <translation>这些是均匀随机策略的价值，而不是最优价值：应当取最佳动作的地方取了各动作的平均。</translation>
    </message>
    <message>
      <source>These are the values without slip: your backup takes one outcome of each action as certain, and leaves out the others.</source>
      <translation>这些是不打滑时的价值：你的更新把每个动作的一个结果当作必然，略去了其他结果。</translation>
    </message>
    <message>
      <source>These are the values without slip: your moves always go where they aim.</source>
      <translation>这是没有打滑时的价值：你的移动总是到达想去的地方。</translation>
    </message>
    <message>
      <source>These features are too coarse for a good policy</source>
      <translation>这些特征太粗，得不到好的策略</translation>
    </message>
    <message>
      <source>These features cannot hold the exact values</source>
      <translation>这些特征无法表示精确价值</translation>
    </message>
    <message>
      <source>These features need {count:,} numbers; the limit is {limit:,}. Use a lower order, fewer tilings or a smaller world.</source>
      <translation>这些特征需要 {count:,} 个数；上限是 {limit:,}。请降低阶数、减少铺盖层数，或使用更小的世界。</translation>
    </message>
    <message>
      <source>These files in '{folder}' have been changed, or are not known to be from an export. Exporting here would replace or remove them.</source>
      <translation>“{folder}”中的这些文件已被改动，或无法确认来自导出。导出到这里会替换或删除它们。</translation>
    </message>
    <message>
      <source>These files in '{folder}' have been changed, or are not known to be from an export: {names}.</source>
      <translation>“{folder}”中的这些文件已被改动，或无法确认来自导出：{names}。</translation>
    </message>
    <message>
      <source>These numbers do not single out one cause.</source>
      <translation>仅凭这些数字无法确定唯一的原因。</translation>
    </message>
    <message>
      <source>These settings are unstable</source>
      <translation>这些设置不稳定</translation>
    </message>
    <message>
      <source>These settings do not suit this world</source>
      <translation>这些设置不适合这个世界</translation>
    </message>
    <message>
      <source>These students had other variants in this folder, which can no longer be marked with it: {students}. Hand their files out again.</source>
      <translation>这些学生在此文件夹中原有另一份题目，今后无法再用它批改：{students}。请重新发放他们的文件。</translation>
    </message>
    <message>
      <source>These students were in this folder, but are not on this roster, and will not be marked: {students}. To keep them, assign again with the whole class.</source>
      <translation>这些学生原在此文件夹中，但不在这份名单上，将不会被批改：{students}。要保留他们，请用全班名单重新布置。</translation>
    </message>
    <message>
      <source>These tables did not come out exactly as recorded: {names}. {cause}</source>
      <translation>这些表格与记录不完全一致：{names}。{cause}</translation>
    </message>
    <message>
      <source>These two can quote the engine's number as {name}</source>
      <translation>这两处可以用 {name} 引用程序算出的数</translation>
    </message>
    <message>
      <source>They are right for the route that it takes, but it underrates a better one. Explore more.</source>
      <translation>这些数值对它所走的路线是对的，但它低估了一条更好的路线。请多探索。</translation>
    </message>
    <message>
      <source>They grew without bound, and the run stopped in step {step:,}.</source>
      <translation>价值无限增大，运行在第 {step:,} 步停止。</translation>
    </message>
    <message>
      <source>This action is not greedy, so the steps before it get no weight.</source>
      <translation>这个动作不是贪心动作，因此它之前各步的权重为 0。</translation>
    </message>
    <message>
      <source>This advice is of the run as it was.</source>
      <translation>这些建议针对的是先前的运行。</translation>
    </message>
    <message>
      <source>This archive is no .xlsx workbook or .npz file. Save it as .xlsx or CSV.</source>
      <translation>这个压缩包既不是 .xlsx 工作簿，也不是 .npz 文件。请另存为 .xlsx 或 CSV。</translation>
    </message>
    <message>
      <source>This cell's own reward. Leave it empty for none.</source>
      <translation>此格单独的奖励。留空表示没有。</translation>
    </message>
    <message>
      <source>This cell's value by step. The dashed line is exact.</source>
      <translation>此格的价值随步数的变化。虚线为精确值。</translation>
    </message>
    <message>
      <source>This code was saved with the run, and is not run unasked. The tables can be read without it. To go on or to rewind, read it, and allow it if you trust it.</source>
      <translation>这段代码随运行一起保存，未经允许不会执行。不执行也能查看表格。要继续或回退，请先阅读代码，确认可信后再允许运行。</translation>
    </message>
    <message>
      <source>This describes a run, not a world. Give it to 'gridstudio rerun'.</source>
      <translation>这描述的是一次运行，不是世界。请交给“gridstudio rerun”。</translation>
    </message>
    <message>
      <source>This drawing is not taken. {reason}</source>
      <translation>这幅图未被采用。{reason}</translation>
    </message>
    <message>
      <source>This entry changes</source>
      <translation>此表项变化</translation>
    </message>
    <message>
      <source>This entry needs {needed:,} numbers, but has {count:,}.</source>
      <translation>这一项需要 {needed:,} 个数，却有 {count:,} 个。</translation>
    </message>
    <message>
      <source>This experiment cannot measure '{name}'.</source>
      <translation>这个实验无法测量“{name}”。</translation>
    </message>
    <message>
      <source>This experiment does not vary '{name}'.</source>
      <translation>这个实验中“{name}”没有变化。</translation>
    </message>
    <message>
      <source>This experiment has no curve '{name}'.</source>
      <translation>此实验没有曲线“{name}”。</translation>
    </message>
    <message>
      <source>This experiment ran your own agent, '{name}'. Opening a file never runs code, so it cannot be made again from here: compare the agent with the same seed.</source>
      <translation>此实验用了你自己的智能体“{name}”。打开文件绝不会运行代码，因此无法在这里重现：请用相同的种子重新比较该智能体。</translation>
    </message>
    <message>
      <source>This formula cannot be set; check its braces: {formula}</source>
      <translation>这个公式无法排版，请检查括号：{formula}</translation>
    </message>
    <message>
      <source>This is a POMDP: it has observations, and its agent does not see its state. Only MDPs are read. For the MDP beneath it, delete the 'observations:' and 'O:' entries.</source>
      <translation>这是一个 POMDP：它有观测，智能体看不到自己的状态。这里只读取 MDP。若要读取其底层的 MDP，请删除“observations:”和“O:”各项。</translation>
    </message>
    <message>
      <source>This is a copy. Save it under a name of your own.</source>
      <translation>这是一份副本，请用你自己的文件名保存。</translation>
    </message>
    <message>
      <source>This is a dict, but no map or table of transitions.</source>
      <translation>这是一个字典，但既不是地图，也不是转移表。</translation>
    </message>
    <message>
      <source>This is a lesson or an assignment. Open it in the window.</source>
      <translation>这是课程或作业。请在窗口中打开它。</translation>
    </message>
    <message>
      <source>This is a pickle, which is never opened, since it can run code. Save an array with numpy.save("q.npy", numpy.array(q, float)), or a dict with print(dict(q), file=open("q.txt", "w", encoding="utf-8")).</source>
      <translation>这是 pickle 文件；打开它可能运行代码，所以不予打开。数组请用 numpy.save("q.npy", numpy.array(q, float)) 保存，字典请用 print(dict(q), file=open("q.txt", "w", encoding="utf-8")) 保存。</translation>
    </message>
    <message>
      <source>This is a pickle, which is never opened, since it can run code. Save the tensor with numpy.save("q.npy", q.detach().cpu().numpy()).</source>
      <translation>这是 pickle 文件；打开它可能运行代码，所以不予打开。张量请用 numpy.save("q.npy", q.detach().cpu().numpy()) 保存。</translation>
    </message>
    <message>
      <source>This is a world, not a lesson. Open it from the File menu.</source>
      <translation>这是世界，不是课程。请从“文件”菜单打开。</translation>
    </message>
    <message>
      <source>This is an old .xls workbook, or has a password. Save it as .xlsx or CSV.</source>
      <translation>这是旧式的 .xls 工作簿，或者设有密码。请另存为 .xlsx 或 CSV。</translation>
    </message>
    <message>
      <source>This is homework, not a secure exam: Grid Studio can work the answers out. Nothing is marked until it is handed in.</source>
      <translation>这是作业，不是防作弊的考试：Grid Studio 能算出答案。交上去之前不会批改。</translation>
    </message>
    <message>
      <source>This is its update. The whole algorithm is more than a rule of one step, so it can be read here but not changed.</source>
      <translation>这是它的更新式。整个算法不只是一条单步规则，所以在这里只能阅读，不能修改。</translation>
    </message>
    <message>
      <source>This is not a map: it has too many different symbols.</source>
      <translation>这不是地图：符号的种类太多。</translation>
    </message>
    <message>
      <source>This is not a project, or it is damaged.</source>
      <translation>这不是项目文件，或者文件已损坏。</translation>
    </message>
    <message>
      <source>This is not a run.toml. Every export writes one beside its tables.</source>
      <translation>这不是 run.toml。每次导出都会在表格旁写入该文件。</translation>
    </message>
    <message>
      <source>This is not a saved run, or it is damaged.</source>
      <translation>这不是已保存的运行，或文件已损坏。</translation>
    </message>
    <message>
      <source>This is not running. Apply runs it.</source>
      <translation>这段代码尚未使用。点“应用”即可运行。</translation>
    </message>
    <message>
      <source>This is not valid CSV ({reason}).</source>
      <translation>这不是有效的 CSV（{reason}）。</translation>
    </message>
    <message>
      <source>This is one action's Q, and the question asks for the state's value V.</source>
      <translation>这是某个动作的 Q，而题目问的是状态的价值 V。</translation>
    </message>
    <message>
      <source>This is one student's file. Give the lesson that it came from.</source>
      <translation>这是某位学生的文件。请给出它所出自的课程。</translation>
    </message>
    <message>
      <source>This is the answer for another student's numbers, perhaps by chance.</source>
      <translation>这是另一名学生的数值所对应的答案，也可能只是巧合。</translation>
    </message>
    <message>
      <source>This is the answer for the lesson's usual numbers, not for yours.</source>
      <translation>这是课程原有数值的答案，不是你的数值的答案。</translation>
    </message>
    <message>
      <source>This is the entry before the update.</source>
      <translation>这是更新之前的表项。</translation>
    </message>
    <message>
      <source>This is the error. The entry moves by α times that.</source>
      <translation>这是误差。表项的变化量是它的 α 倍。</translation>
    </message>
    <message>
      <source>This is the exact value, and not what the learner has by then.</source>
      <translation>这是精确值，不是学习者那时学到的值。</translation>
    </message>
    <message>
      <source>This is the last of a batch of {count:,}, drawn from the {kept:,} steps in the replay buffer. The batch's first targets: {targets}.</source>
      <translation>这是一个批量（共 {count:,} 步）中的最后一步，该批量抽自回放缓冲区中的 {kept:,} 步。批量的前几个目标：{targets}。</translation>
    </message>
    <message>
      <source>This is the next reward alone. What follows it counts too.</source>
      <translation>这只是下一个奖励。之后的奖励也要算上。</translation>
    </message>
    <message>
      <source>This is the number for another action.</source>
      <translation>这是另一个动作的数。</translation>
    </message>
    <message>
      <source>This is the optimal value, and the question is about another policy.</source>
      <translation>这是最优价值，而题目问的是另一个策略。</translation>
    </message>
    <message>
      <source>This is the probability that it does not happen.</source>
      <translation>这是它不发生的概率。</translation>
    </message>
    <message>
      <source>This is the random policy's value: the actions are averaged.</source>
      <translation>这是随机策略的价值：对各动作取了平均。</translation>
    </message>
    <message>
      <source>This is the state's value V, and the question asks for the action's Q.</source>
      <translation>这是状态的价值 V，而题目问的是动作的 Q。</translation>
    </message>
    <message>
      <source>This is the target. The entry moves only α of the way to it.</source>
      <translation>这是目标。表项只朝它移动 α 这么大的比例。</translation>
    </message>
    <message>
      <source>This is your own class. Change it in its file, and load it again.</source>
      <translation>这是你自己的类。请在它的文件中修改，然后重新加载。</translation>
    </message>
    <message>
      <source>This lesson was not saved when Grid Studio last ended.</source>
      <translation>上次退出时，这门课程还没有保存。</translation>
    </message>
    <message>
      <source>This loop does not end.</source>
      <translation>这个循环不会结束。</translation>
    </message>
    <message>
      <source>This makes a new array, and leaves the table {name} as it was. Write {name}[:] = ..., or use another name.</source>
      <translation>这会生成一个新数组，表 {name} 并没有改变。请写成 {name}[:] = ...，或换一个名字。</translation>
    </message>
    <message>
      <source>This must return the number of an action that the state has, from 0.</source>
      <translation>这里必须返回该状态拥有的某个动作的编号（从 0 开始）。</translation>
    </message>
    <message>
      <source>This needs Gymnasium. Install it: pip install 'gridstudio[gym]'</source>
      <translation>此功能需要 Gymnasium。请安装：pip install 'gridstudio[gym]'</translation>
    </message>
    <message>
      <source>This needs coordinates for every state, and this world lacks them. Use the table, or give a matrix of features.</source>
      <translation>这需要每个状态都有坐标，而这个世界没有。请使用表格，或提供特征矩阵。</translation>
    </message>
    <message>
      <source>This network needs {count:,} weights; the limit is {limit:,}. Use fewer hidden units. With one-hot inputs, each state has weights of its own.</source>
      <translation>这个网络需要 {count:,} 个权重；上限是 {limit:,}。请减少隐藏单元。使用独热输入时，每个状态都有自己的权重。</translation>
    </message>
    <message>
      <source>This page cannot be checked. {reason}</source>
      <translation>无法检查本页的答案。{reason}</translation>
    </message>
    <message>
      <source>This picture is of a run with features or a network, such as features=fourier.</source>
      <translation>这种图片需要使用特征或网络的运行，例如 features=fourier。</translation>
    </message>
    <message>
      <source>This policy may never end</source>
      <translation>这个策略可能永不结束</translation>
    </message>
    <message>
      <source>This quantity needs a learner with features, such as groups.</source>
      <translation>这个量需要一个使用特征（例如分组）的学习者。</translation>
    </message>
    <message>
      <source>This row has {count} cells, not {width}.</source>
      <translation>这一行有 {count} 格，而不是 {width} 格。</translation>
    </message>
    <message>
      <source>This run begins with only {count} updates that make good questions. Ask for fewer, or choose another seed, world or algorithm.</source>
      <translation>此运行的开头只有 {count} 次更新适合出题。请减少题数，或更换种子、世界或算法。</translation>
    </message>
    <message>
      <source>This run was made by the rule '{name}', and opening a file never runs code. Read it with gridstudio list FILE; if you trust it, give --run-code (run_code=True).</source>
      <translation>这次运行由规则“{name}”产生，而打开文件从不运行代码。请用 gridstudio list FILE 阅读它；如果信任它，请加上 --run-code（run_code=True）。</translation>
    </message>
    <message>
      <source>This run was made by your own agent, '{name}'. Opening a file never runs code, so it cannot be made again from here: train the agent with the same seed.</source>
      <translation>此运行来自你自己的智能体“{name}”。打开文件绝不会运行代码，因此无法在这里重现：请用相同的种子重新训练该智能体。</translation>
    </message>
    <message>
      <source>This run was saved on another system, which rounds some of its numbers differently. Its tables are as saved, but rewinding may show other steps than it took there.</source>
      <translation>这次运行保存于另一种系统，那里对其中某些数字的舍入方式不同。表格与保存时一致，但回退时显示的步骤可能与当时不同。</translation>
    </message>
    <message>
      <source>This run.toml is of an experiment. 'gridstudio rerun' draws its plots.</source>
      <translation>这个 run.toml 属于一个实验。请用“gridstudio rerun”绘制其图表。</translation>
    </message>
    <message>
      <source>This state has more than one row.</source>
      <translation>这个状态不止一行。</translation>
    </message>
    <message>
      <source>This step</source>
      <translation>当前这一步</translation>
    </message>
    <message>
      <source>This stores NaN, as comes of 0/0 or of ∞ − ∞.</source>
      <translation>这里存入了 NaN，通常来自 0/0 或 ∞ − ∞。</translation>
    </message>
    <message>
      <source>This stores {value:g}: it divides by 0, or diverges.</source>
      <translation>这里存入了 {value:g}：除以了 0，或者已经发散。</translation>
    </message>
    <message>
      <source>This stores −∞: it divides by 0, or reads an action that a state lacks.</source>
      <translation>这里存入了 −∞：它除以了 0，或读取了某个状态没有的动作。</translation>
    </message>
    <message>
      <source>This task</source>
      <translation>这项任务</translation>
    </message>
    <message>
      <source>This world</source>
      <translation>当前世界</translation>
    </message>
    <message>
      <source>This world comes with no features. Choose others.</source>
      <translation>这个世界没有自带特征。请选择其他特征。</translation>
    </message>
    <message>
      <source>This world comes with no policy. Choose another.</source>
      <translation>这个世界没有自带的策略。请另选一个。</translation>
    </message>
    <message>
      <source>This world has no action '{name}'.</source>
      <translation>这个世界没有动作“{name}”。</translation>
    </message>
    <message>
      <source>This world has no state in which an episode can begin.</source>
      <translation>这个世界里没有可以开始回合的状态。</translation>
    </message>
    <message>
      <source>This world has scheduled edits. What is solved is its first stage, the world as drawn, before the edit at step {step:,}.</source>
      <translation>这个世界有定时编辑。求解的是它的第一阶段，即第 {step:,} 步的编辑发生之前、所画的那个世界。</translation>
    </message>
    <message>
      <source>This world has scheduled edits. What is solved is its stage after {steps:,} steps, with {done:,} of the {count:,} edits made.</source>
      <translation>这个世界有定时编辑。求解的是 {steps:,} 步之后的阶段，{count:,} 次编辑中已发生 {done:,} 次。</translation>
    </message>
    <message>
      <source>This world is no bandit. A bandit method seeks only the best next reward in each state, whatever follows it. Q-learning looks ahead.</source>
      <translation>这个世界不是赌博机。赌博机方法在每个状态只追求最好的即时奖励，不管其后如何。Q 学习会向前看。</translation>
    </message>
    <message>
      <source>This world's states have no coordinates. Use one-hot inputs.</source>
      <translation>这个世界的状态没有坐标。请使用独热输入。</translation>
    </message>
    <message>
      <source>Thompson sampling</source>
      <translation>汤普森采样</translation>
    </message>
    <message>
      <source>Those that cannot read this file are grey.</source>
      <translation>读不了这个文件的编码显示为灰色。</translation>
    </message>
    <message>
      <source>Three flowers lie on the way to the goal, and if they regrow, pacing between two of them pays better than finishing (adapted from a Q-learning tutorial).</source>
      <translation>通往终点的路上有三朵花；若花会再生，在两朵花之间来回走比到达终点更划算（改编自一篇 Q 学习教程）。</translation>
    </message>
    <message>
      <source>Threshold θ</source>
      <translation>阈值 θ</translation>
    </message>
    <message>
      <source>Throw rice</source>
      <translation>撒米</translation>
    </message>
    <message>
      <source>Throw the unsaved work away for good.</source>
      <translation>永久丢弃未保存的内容。</translation>
    </message>
    <message>
      <source>Throw this many grains.</source>
      <translation>撒这么多粒米。</translation>
    </message>
    <message>
      <source>Throw this text away for good.</source>
      <translation>永久删除这段代码。</translation>
    </message>
    <message>
      <source>Tick each world to run the experiment in.</source>
      <translation>勾选要运行实验的每个世界。</translation>
    </message>
    <message>
      <source>Tick the algorithms to compare.</source>
      <translation>勾选要比较的算法。</translation>
    </message>
    <message>
      <source>Ticked: {names}</source>
      <translation>已选：{names}</translation>
    </message>
    <message>
      <source>Tiles</source>
      <translation>瓦片编码</translation>
    </message>
    <message>
      <source>Tilings</source>
      <translation>铺盖层数</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>用时</translation>
    </message>
    <message>
      <source>Time step</source>
      <translation>时间步</translation>
    </message>
    <message>
      <source>Time to converge</source>
      <translation>收敛用时</translation>
    </message>
    <message>
      <source>Timed on this machine, without compiling.</source>
      <translation>在本机计时，不含编译。</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>To ask why a number is what it is, click its cell.</source>
      <translation>想知道一个数是怎么来的，就点击它所在的格子。</translation>
    </message>
    <message>
      <source>To draw, choose a cell from the palette and drag. File &gt; New gives an empty grid.</source>
      <translation>要画图，先在工具箱里选一种格子，再拖动。“文件 &gt; 新建”会给出空白网格。</translation>
    </message>
    <message>
      <source>To find the cause, your code must be run again.</source>
      <translation>要找出原因，需要再次运行你的代码。</translation>
    </message>
    <message>
      <source>To have each update tested, give watch expect=, alpha= and gamma=.</source>
      <translation>要检验每次更新，请给 watch 传入 expect=、alpha= 和 gamma=。</translation>
    </message>
    <message>
      <source>To have the mistake named, tell watch your alpha.</source>
      <translation>要指出是哪种错误，请把你的 alpha 告诉 watch。</translation>
    </message>
    <message>
      <source>To see your own table beside the exact one, draw its check.</source>
      <translation>要把你的表与精确解并排查看，请绘制它的检查结果。</translation>
    </message>
    <message>
      <source>To test the updates of {algorithm}, watch needs your {name}, as in {example}.</source>
      <translation>要检验 {algorithm} 的更新，watch 需要你的 {name}，例如 {example}。</translation>
    </message>
    <message>
      <source>To try several, type 0.1, 0.5</source>
      <translation>要尝试多个值，可输入 0.1, 0.5</translation>
    </message>
    <message>
      <source>Tolerance</source>
      <translation>容差</translation>
    </message>
    <message>
      <source>Tool</source>
      <translation>工具</translation>
    </message>
    <message>
      <source>Toolbar</source>
      <translation>工具栏</translation>
    </message>
    <message>
      <source>Tools</source>
      <translation>工具</translation>
    </message>
    <message>
      <source>Top</source>
      <translation>上</translation>
    </message>
    <message>
      <source>Top left</source>
      <translation>左上</translation>
    </message>
    <message>
      <source>Top right</source>
      <translation>右上</translation>
    </message>
    <message>
      <source>Total regret</source>
      <translation>总遗憾</translation>
    </message>
    <message>
      <source>Total reward</source>
      <translation>总奖励</translation>
    </message>
    <message>
      <source>Trace decay λ</source>
      <translation>迹衰减 λ</translation>
    </message>
    <message>
      <source>Traces</source>
      <translation>资格迹类型</translation>
    </message>
    <message>
      <source>Traces blend backups of every length.</source>
      <translation>资格迹把各种步数的更新加权混合。</translation>
    </message>
    <message>
      <source>Traces, a bonus, other rewards or a sum of two tables can do that. With none of those, look at the update.</source>
      <translation>资格迹、探索奖励、不同的奖励设置或两张表相加都可能造成这种情况。如果都没有用到，请检查更新公式。</translation>
    </message>
    <message>
      <source>Traditional Chinese (Big5)</source>
      <translation>繁体中文（Big5）</translation>
    </message>
    <message>
      <source>Train for longer, and let the learning rate decay. If the gap stays, look at γ and at the update.</source>
      <translation>请再多训练一些，并让学习率衰减。如果差距仍在，请检查 γ 和更新公式。</translation>
    </message>
    <message>
      <source>Train for longer. If the gap stays, look at γ and at the update.</source>
      <translation>请再多训练一些。如果差距仍在，请检查 γ 和更新公式。</translation>
    </message>
    <message>
      <source>Transition probability</source>
      <translation>转移概率</translation>
    </message>
    <message>
      <source>Transitions</source>
      <translation>转移</translation>
    </message>
    <message>
      <source>Tried for the run as it was</source>
      <translation>为先前的运行试过的设置</translation>
    </message>
    <message>
      <source>Tried for you</source>
      <translation>已为你试过</translation>
    </message>
    <message>
      <source>Tried: {remedy}. {outcome}</source>
      <translation>已试：{remedy}。{outcome}</translation>
    </message>
    <message>
      <source>True Q of its greedy policy now</source>
      <translation>当前贪心策略的真实 Q</translation>
    </message>
    <message>
      <source>True Q of its policy now</source>
      <translation>当前策略的真实 Q</translation>
    </message>
    <message>
      <source>True or False</source>
      <translation>True 或 False</translation>
    </message>
    <message>
      <source>True values</source>
      <translation>真实价值</translation>
    </message>
    <message>
      <source>True values of its policy now</source>
      <translation>当前策略的真实价值</translation>
    </message>
    <message>
      <source>Try a seed chosen at random.</source>
      <translation>随机换一个种子。</translation>
    </message>
    <message>
      <source>Try another place.</source>
      <translation>换个位置试试。</translation>
    </message>
    <message>
      <source>Try it</source>
      <translation>试一试</translation>
    </message>
    <message>
      <source>Try other settings</source>
      <translation>试试其他设置</translation>
    </message>
    <message>
      <source>Trying settings</source>
      <translation>正在试验设置</translation>
    </message>
    <message>
      <source>Trying settings on several seeds…</source>
      <translation>正在用多个种子试验设置…</translation>
    </message>
    <message>
      <source>Turkish</source>
      <translation>土耳其文</translation>
    </message>
    <message>
      <source>Turn off slip and gusts</source>
      <translation>关闭打滑和阵风</translation>
    </message>
    <message>
      <source>Turn the selection a quarter anticlockwise.</source>
      <translation>将选区逆时针旋转 90°。</translation>
    </message>
    <message>
      <source>Turn the selection a quarter clockwise.</source>
      <translation>将选区顺时针旋转 90°。</translation>
    </message>
    <message>
      <source>Turn the wind or the arrows that you paint, or take the next key or group.</source>
      <translation>旋转要绘制的风或箭头，或换成下一把钥匙、下一个分组。</translation>
    </message>
    <message>
      <source>Two cells throw the agent down the grid for 10 and for 5, and nothing ever ends (Sutton &amp; Barto, Examples 3.5 and 3.8).</source>
      <translation>两个格子把智能体传送到下方，分别奖励 10 和 5，任务永不结束（Sutton &amp; Barto，例 3.5、例 3.8）。</translation>
    </message>
    <message>
      <source>Two fingers</source>
      <translation>双指</translation>
    </message>
    <message>
      <source>Two outputs would go to {path}, and one would be lost, even with --overwrite. Give each its own name.</source>
      <translation>有两项输出都要写到 {path}，即使加上 --overwrite 也会丢失一项。请分别命名。</translation>
    </message>
    <message>
      <source>Two parameters of the rule differ only in case or underscores.</source>
      <translation>规则的两个参数只有大小写或下划线不同。</translation>
    </message>
    <message>
      <source>Two states have the same coordinates.</source>
      <translation>有两个状态的坐标相同。</translation>
    </message>
    <message>
      <source>Two teleports</source>
      <translation>两个传送门</translation>
    </message>
    <message>
      <source>Type a name, and press Enter.</source>
      <translation>输入名称，然后按回车。</translation>
    </message>
    <message>
      <source>Type a new name in a row to add a state or an action. A state with no row of its own is terminal. With no start ticked, an episode begins in any other state.</source>
      <translation>在某一行输入新名称即可添加状态或动作。没有对应行的状态是终止状态。若未勾选起点，回合可从任意非终止状态开始。</translation>
    </message>
    <message>
      <source>Type a number from 0 to 1, such as 0.3 or 1/3.</source>
      <translation>输入 0 到 1 之间的数，例如 0.3 或 1/3。</translation>
    </message>
    <message>
      <source>Type a number, such as −1.25 or 3/4.</source>
      <translation>输入一个数，如 −1.25 或 3/4。</translation>
    </message>
    <message>
      <source>Type a title of your own.</source>
      <translation>输入你自己的标题。</translation>
    </message>
    <message>
      <source>Type one probability, and the others follow, so that they sum to 1.</source>
      <translation>输入一个概率，其余的会随之调整，使总和为 1。</translation>
    </message>
    <message>
      <source>Type the reward, or 5 +- 2 for a noisy one, and press Enter. Empty means none.</source>
      <translation>输入奖励（带噪声的写作 5 +- 2），然后按 Enter。留空表示没有。</translation>
    </message>
    <message>
      <source>Type {name} in a text, and it reads {value}.</source>
      <translation>在文字中写 {name}，就会显示为 {value}。</translation>
    </message>
    <message>
      <source>Under this policy an episode may never end. States with no finite value: {count:,}.</source>
      <translation>在此策略下，回合可能永不结束。有 {count:,} 个状态的价值不是有限值。</translation>
    </message>
    <message>
      <source>Under this policy an episode takes about {steps:,} steps, and values need many episodes.</source>
      <translation>在这个策略下，一个回合约有 {steps:,} 步，而价值需要许多回合才能学到。</translation>
    </message>
    <message>
      <source>Under this policy rewards can add up without end, so the start has no value.</source>
      <translation>在这个策略下奖励可以无止境地累加，所以起点没有价值可言。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo a change to the lesson.</source>
      <translation>撤销对课程的一次修改。</translation>
    </message>
    <message>
      <source>Undo brings it back.</source>
      <translation>可以撤销。</translation>
    </message>
    <message>
      <source>Undo the rewinding: go to the furthest that the run has come.</source>
      <translation>撤销回退：回到这次运行到过的最远处。</translation>
    </message>
    <message>
      <source>Unicode (UTF-16)</source>
      <translation>Unicode（UTF-16）</translation>
    </message>
    <message>
      <source>Uniformly random</source>
      <translation>均匀随机</translation>
    </message>
    <message>
      <source>Unless you set others, a lake has Gymnasium's rules: two moves in three slip, only the goal pays (1), and gamma is 0.99.</source>
      <translation>除非另行设置，冰湖采用 Gymnasium 的规则：三步中有两步打滑，只有终点有奖励（1），gamma 为 0.99。</translation>
    </message>
    <message>
      <source>Unpacked, the file is larger than the limit of {limit} MB. Save it as CSV.</source>
      <translation>文件解压后超过了 {limit} MB 的上限。请另存为 CSV。</translation>
    </message>
    <message>
      <source>Unset the bump reward</source>
      <translation>取消撞墙奖励</translation>
    </message>
    <message>
      <source>Until optimal</source>
      <translation>直到最优</translation>
    </message>
    <message>
      <source>Until the frontier is empty:</source>
      <translation>重复，直到边界为空：</translation>
    </message>
    <message>
      <source>Untitled</source>
      <translation>未命名</translation>
    </message>
    <message>
      <source>Untitled lesson</source>
      <translation>未命名课程</translation>
    </message>
    <message>
      <source>Untitled page</source>
      <translation>未命名页面</translation>
    </message>
    <message>
      <source>Up to four learners go side by side, in step. The run begins again.</source>
      <translation>最多四个学习者并排同步学习。运行将重新开始。</translation>
    </message>
    <message>
      <source>Update</source>
      <translation>更新次数</translation>
    </message>
    <message>
      <source>Update only at a first visit</source>
      <translation>仅在首次访问时更新</translation>
    </message>
    <message>
      <source>Update this page from the window</source>
      <translation>按当前窗口更新这一页</translation>
    </message>
    <message>
      <source>Updates</source>
      <translation>更新次数</translation>
    </message>
    <message>
      <source>Updates a step</source>
      <translation>每步更新次数</translation>
    </message>
    <message>
      <source>Updates from a new run of {algorithm} on this world, to work out by hand. The answer key follows on pages of its own. Another seed gives another sheet.</source>
      <translation>题目取自“{algorithm}”在当前世界中一次新运行的更新，供手算练习。参考答案另起一页。换一个种子即得另一份练习卷。</translation>
    </message>
    <message>
      <source>Updates made</source>
      <translation>已做的更新</translation>
    </message>
    <message>
      <source>Updates tested so far: {count:,}. None is wrong.</source>
      <translation>已检验 {count:,} 次更新，均无错误。</translation>
    </message>
    <message>
      <source>Updates until optimal</source>
      <translation>达到最优的更新次数</translation>
    </message>
    <message>
      <source>Upper confidence bound</source>
      <translation>置信上界（UCB）</translation>
    </message>
    <message>
      <source>Upper confidence bound (UCB)</source>
      <translation>置信上界（UCB）</translation>
    </message>
    <message>
      <source>Use a world file…</source>
      <translation>使用世界文件…</translation>
    </message>
    <message>
      <source>Use the settings on show</source>
      <translation>采用当前的设置</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>价值</translation>
    </message>
    <message>
      <source>Value by step</source>
      <translation>价值随步数的变化</translation>
    </message>
    <message>
      <source>Value estimates</source>
      <translation>价值估计</translation>
    </message>
    <message>
      <source>Value has to squeeze through the doorways of four slippery rooms (Sutton, Precup &amp; Singh, 1999).</source>
      <translation>四个房间地面湿滑，价值只能从门口挤过去（Sutton、Precup &amp; Singh，1999）。</translation>
    </message>
    <message>
      <source>Value in the TD limit</source>
      <translation>TD 收敛点处的价值</translation>
    </message>
    <message>
      <source>Value in the best fit</source>
      <translation>最佳拟合中的价值</translation>
    </message>
    <message>
      <source>Value iteration</source>
      <translation>价值迭代</translation>
    </message>
    <message>
      <source>Value iteration on only the states that the agent walks through.</source>
      <translation>只在智能体经过的状态上做价值迭代。</translation>
    </message>
    <message>
      <source>Value of the greedy policy</source>
      <translation>贪心策略的价值</translation>
    </message>
    <message>
      <source>Value over time</source>
      <translation>价值的变化</translation>
    </message>
    <message>
      <source>Values</source>
      <translation>价值</translation>
    </message>
    <message>
      <source>Values have no bound at γ = 1 where the agent risks losing reward forever: {places}.</source>
      <translation>γ = 1 时，智能体可能不断受罚的地方价值无界：{places}。</translation>
    </message>
    <message>
      <source>Values have no bound at γ = 1: a loop gains reward forever, through {places}.</source>
      <translation>γ = 1 时价值无界：有一个循环能不断获得奖励，它经过 {places}。</translation>
    </message>
    <message>
      <source>Values of {policy}</source>
      <translation>{policy} 的价值</translation>
    </message>
    <message>
      <source>Values or a policy</source>
      <translation>价值或策略</translation>
    </message>
    <message>
      <source>Values to try</source>
      <translation>要尝试的取值</translation>
    </message>
    <message>
      <source>Values: colour each cell by what it is worth.</source>
      <translation>价值：按每格的价值着色。</translation>
    </message>
    <message>
      <source>Varies: {names}.</source>
      <translation>因人而异：{names}。</translation>
    </message>
    <message>
      <source>Vary</source>
      <translation>因人而异的</translation>
    </message>
    <message>
      <source>Visits</source>
      <translation>访问次数</translation>
    </message>
    <message>
      <source>Visits: larger discs where the agent has been more.</source>
      <translation>访问次数：智能体去得越多，圆越大。</translation>
    </message>
    <message>
      <source>Waiting for the first runs…</source>
      <translation>正在等待第一批运行…</translation>
    </message>
    <message>
      <source>Waiting for the first worker at {address}.</source>
      <translation>正在等待 {address} 处的第一个工作进程。</translation>
    </message>
    <message>
      <source>Waiting for their return</source>
      <translation>等待回报</translation>
    </message>
    <message>
      <source>Waiting reward</source>
      <translation>等待的奖励</translation>
    </message>
    <message>
      <source>Waits for n real rewards before it trusts its own table.</source>
      <translation>先等到 n 个真实奖励，之后才用表中的估计。</translation>
    </message>
    <message>
      <source>Walks and chains</source>
      <translation>游走与链</translation>
    </message>
    <message>
      <source>Wall</source>
      <translation>墙</translation>
    </message>
    <message>
      <source>Walls</source>
      <translation>墙</translation>
    </message>
    <message>
      <source>Walls scattered over open floor.</source>
      <translation>空地上散落着墙。</translation>
    </message>
    <message>
      <source>Wanted: {quantity} {bounds}.</source>
      <translation>要求：{quantity} {bounds}。</translation>
    </message>
    <message>
      <source>Watch learners side by side.</source>
      <translation>并排观看多个学习者。</translation>
    </message>
    <message>
      <source>Watch my program</source>
      <translation>观察我的程序</translation>
    </message>
    <message>
      <source>Watch my program…</source>
      <translation>观察我的程序…</translation>
    </message>
    <message>
      <source>Watching: {places}</source>
      <translation>正在监视：{places}</translation>
    </message>
    <message>
      <source>Watkins's Q(λ)</source>
      <translation>Watkins Q(λ)</translation>
    </message>
    <message>
      <source>Weaker wind</source>
      <translation>减弱风力</translation>
    </message>
    <message>
      <source>Weight</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>Weight or error</source>
      <translation>权重或误差</translation>
    </message>
    <message>
      <source>Weighted</source>
      <translation>加权</translation>
    </message>
    <message>
      <source>Weighted error √VE</source>
      <translation>加权误差 √VE</translation>
    </message>
    <message>
      <source>Weights</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>Western European (Mac)</source>
      <translation>西欧（Mac）</translation>
    </message>
    <message>
      <source>Western European (Windows)</source>
      <translation>西欧（Windows）</translation>
    </message>
    <message>
      <source>What a reward is worth for each step of delay: 0 cares only for now, 1 waits.</source>
      <translation>奖励每推迟一步还值多少：0 只顾眼前，1 不怕等待。</translation>
    </message>
    <message>
      <source>What a rule returns is not used. Write it into its table.</source>
      <translation>规则的返回值不会被使用。请把它写入规则的表中。</translation>
    </message>
    <message>
      <source>What an update moves</source>
      <translation>一次更新改变了什么</translation>
    </message>
    <message>
      <source>What differs from student to student, when the lesson is homework.</source>
      <translation>课程作为作业时，哪些内容因学生而异。</translation>
    </message>
    <message>
      <source>What do these symbols mean?</source>
      <translation>这些符号是什么意思？</translation>
    </message>
    <message>
      <source>What does {entry} become?</source>
      <translation>{entry} 会变成多少？</translation>
    </message>
    <message>
      <source>What each action is worth in each state, and which is best.</source>
      <translation>每个状态下各动作的价值，以及哪个最好。</translation>
    </message>
    <message>
      <source>What each pays on average.</source>
      <translation>每个动作的平均奖励。</translation>
    </message>
    <message>
      <source>What each state is worth, with arrows for its greedy actions.</source>
      <translation>每个状态的价值，箭头为其贪心动作。</translation>
    </message>
    <message>
      <source>What every entry holds before it is learned. A terminal is always worth 0.</source>
      <translation>学习之前每个表项的值。终止状态的价值恒为 0。</translation>
    </message>
    <message>
      <source>What is done for the student before the page shows.</source>
      <translation>显示这一页之前，先替学生运行多少。</translation>
    </message>
    <message>
      <source>What is drawn on the cells.</source>
      <translation>格子上绘制的内容。</translation>
    </message>
    <message>
      <source>What is lost by not always taking the best action will be plotted here.</source>
      <translation>这里将绘制因未总选最好的动作而损失的奖励。</translation>
    </message>
    <message>
      <source>What is missing, doubled, damaged or foreign.</source>
      <translation>缺交、重复、损坏或无关的文件。</translation>
    </message>
    <message>
      <source>What is plotted</source>
      <translation>曲线内容</translation>
    </message>
    <message>
      <source>What it counts for as homework.</source>
      <translation>作为作业时这道题的分值。</translation>
    </message>
    <message>
      <source>What it keeps outside its tables is neither rewound nor saved.</source>
      <translation>它存放在表格之外的数据不会随回退恢复，也不会被保存。</translation>
    </message>
    <message>
      <source>What the agent holds</source>
      <translation>智能体持有的物品</translation>
    </message>
    <message>
      <source>What the agent holds on its way there</source>
      <translation>智能体到达该处时所持有的</translation>
    </message>
    <message>
      <source>What the class got wrong, the worst question first.</source>
      <translation>全班错在哪里，错得最多的题排在最前。</translation>
    </message>
    <message>
      <source>What the colours stand for.</source>
      <translation>颜色代表什么。</translation>
    </message>
    <message>
      <source>What the network is told of a state. Coordinates let it generalise to neighbours, and one-hot lets it tell them apart. Automatic is one-hot for up to 256 states.</source>
      <translation>网络得到的状态信息。坐标使它能泛化到相邻状态，独热编码使它能区分各个状态。“自动”在状态不超过 256 个时使用独热编码。</translation>
    </message>
    <message>
      <source>What the picture shows.</source>
      <translation>图片显示的内容。</translation>
    </message>
    <message>
      <source>What the student is asked.</source>
      <translation>向学生提出的问题。</translation>
    </message>
    <message>
      <source>What the student must achieve.</source>
      <translation>学生需要做到什么。</translation>
    </message>
    <message>
      <source>What the student must answer.</source>
      <translation>学生需要回答什么。</translation>
    </message>
    <message>
      <source>What the student reads first.</source>
      <translation>学生最先读到的内容。</translation>
    </message>
    <message>
      <source>What the student should do in the window.</source>
      <translation>学生应当在窗口中做什么。</translation>
    </message>
    <message>
      <source>What the x axis shows.</source>
      <translation>横轴显示什么。</translation>
    </message>
    <message>
      <source>What this outcome pays. For noise around it, type 5 ± 2 or 5 +- 2.</source>
      <translation>这个结果的奖励。若要加上噪声，可输入 5 ± 2 或 5 +- 2。</translation>
    </message>
    <message>
      <source>What this pane shows</source>
      <translation>此窗格显示的内容</translation>
    </message>
    <message>
      <source>What this student's file of feedback says.</source>
      <translation>这名学生的反馈文件的内容。</translation>
    </message>
    <message>
      <source>What was written, and what varies.</source>
      <translation>写入了什么，哪些内容因人而异。</translation>
    </message>
    <message>
      <source>What went wrong inside Grid Studio, the latest last.</source>
      <translation>Grid Studio 内部出过的错，最新的在最后。</translation>
    </message>
    <message>
      <source>What your file is meant to hold.</source>
      <translation>你的文件里应当是什么。</translation>
    </message>
    <message>
      <source>What your policy loses from each state.</source>
      <translation>你的策略从各状态出发的损失。</translation>
    </message>
    <message>
      <source>Wheel</source>
      <translation>滚轮</translation>
    </message>
    <message>
      <source>Where TD settles</source>
      <translation>TD 收敛处</translation>
    </message>
    <message>
      <source>Where TD(0) settles</source>
      <translation>TD(0) 的收敛点</translation>
    </message>
    <message>
      <source>Where the action is taken.</source>
      <translation>在哪个状态做这个动作。</translation>
    </message>
    <message>
      <source>Where the agent spends its time</source>
      <translation>智能体把时间花在哪里</translation>
    </message>
    <message>
      <source>Where the files and the key go</source>
      <translation>存放学生文件和答案的位置</translation>
    </message>
    <message>
      <source>Where this outcome leads.</source>
      <translation>这个结果通向哪个状态。</translation>
    </message>
    <message>
      <source>Whether a backup reads the last sweep's values, or the very newest ones.</source>
      <translation>更新时读取上一轮扫描的价值，还是最新的价值。</translation>
    </message>
    <message>
      <source>Whether a cell's reward is paid on arriving there or on leaving it.</source>
      <translation>格子的奖励是在到达时还是离开时给出。</translation>
    </message>
    <message>
      <source>Whether an entry met twice in an episode learns from both returns.</source>
      <translation>一个回合中两次遇到同一表项时，是否两个回报都用来学习。</translation>
    </message>
    <message>
      <source>Whether coming back to an entry adds 1 to its trace or resets it to 1.</source>
      <translation>再次访问某表项时，它的资格迹是加 1 还是重置为 1。</translation>
    </message>
    <message>
      <source>Which encoding is this?</source>
      <translation>这是哪种编码？</translation>
    </message>
    <message>
      <source>Which moves can replace the chosen one.</source>
      <translation>哪些方向可能取代所选的方向。</translation>
    </message>
    <message>
      <source>Which of the page's learners is meant.</source>
      <translation>指这一页的哪个学习者。</translation>
    </message>
    <message>
      <source>Which page of the features.</source>
      <translation>显示特征的第几页。</translation>
    </message>
    <message>
      <source>Which panes the student sees.</source>
      <translation>学生看到哪些窗格。</translation>
    </message>
    <message>
      <source>Which run of the chosen setting.</source>
      <translation>所选配置的第几次运行。</translation>
    </message>
    <message>
      <source>Which update</source>
      <translation>第几次更新</translation>
    </message>
    <message>
      <source>Which weights: those where TD(0) settles, or those with the least error.</source>
      <translation>取哪组权重：TD(0) 收敛处的，还是误差最小的。</translation>
    </message>
    <message>
      <source>While you write a lesson or do homework, save that.</source>
      <translation>编写课程或做作业时，保存的是课程或作业。</translation>
    </message>
    <message>
      <source>Whose chances weigh the next actions. The greedy policy's give Q-learning.</source>
      <translation>用哪个策略的概率为下一步的动作加权。用贪心策略即为 Q 学习。</translation>
    </message>
    <message>
      <source>Why is it not learning?</source>
      <translation>为什么学不会？</translation>
    </message>
    <message>
      <source>Why?</source>
      <translation>为什么？</translation>
    </message>
    <message>
      <source>Wind</source>
      <translation>风</translation>
    </message>
    <message>
      <source>Wind blows the agent on as it leaves a cell.</source>
      <translation>智能体离开格子时会被风吹动。</translation>
    </message>
    <message>
      <source>Wind is one weaker, as painted, or one stronger, a third of the time each.</source>
      <translation>风力弱一级、不变、强一级的概率各为三分之一。</translation>
    </message>
    <message>
      <source>Wind: where it blows, and how hard.</source>
      <translation>风：哪里有风，风有多大。</translation>
    </message>
    <message>
      <source>Winding corridors, one cell wide.</source>
      <translation>一格宽的曲折走廊。</translation>
    </message>
    <message>
      <source>Window</source>
      <translation>窗口</translation>
    </message>
    <message>
      <source>Windy gridworld</source>
      <translation>有风的网格世界</translation>
    </message>
    <message>
      <source>Windy gridworld, gusts</source>
      <translation>有风的网格世界：阵风</translation>
    </message>
    <message>
      <source>Windy gridworld, king's moves</source>
      <translation>有风的网格世界：八方向</translation>
    </message>
    <message>
      <source>With a good step size, it nears the best random policy. Too large a one can stick.</source>
      <translation>步长合适时，它会接近最好的随机策略；步长太大则可能卡住。</translation>
    </message>
    <message>
      <source>With a network, there is no one place where TD is sure to settle.</source>
      <translation>使用网络时，TD 没有唯一而确定的收敛点。</translation>
    </message>
    <message>
      <source>With a roster each student gets their own, and the keys go to a second file.</source>
      <translation>给出名单后，每名学生各得一份，答案另存为一个文件。</translation>
    </message>
    <message>
      <source>With diagonal moves the agent can lean into the wind and halve its journey (Sutton &amp; Barto, Exercise 6.9).</source>
      <translation>能斜着走，智能体就能顶风前进，路程减半（Sutton &amp; Barto，练习 6.9）。</translation>
    </message>
    <message>
      <source>With even chances, swap Q₁ and Q₂ below</source>
      <translation>以一半的概率互换下面的 Q₁ 和 Q₂</translation>
    </message>
    <message>
      <source>With groups, cells of one number share a weight.</source>
      <translation>使用分组时，编号相同的格子共用一个权重。</translation>
    </message>
    <message>
      <source>With it, no setting that was tried learned reliably. With another representation, it did. Where states share weights, what is learned in one can undo what was in another.</source>
      <translation>使用它时，试过的设置都不能稳定地学会；换一种表示方式就学会了。状态共用权重时，在一个状态学到的东西可能抹掉在另一个状态学到的。</translation>
    </message>
    <message>
      <source>With its actions in the order {order}, its policy would earn {earned:.4g}.</source>
      <translation>若动作顺序为 {order}，它的策略将得到 {earned:.4g}。</translation>
    </message>
    <message>
      <source>With no key</source>
      <translation>没有钥匙</translation>
    </message>
    <message>
      <source>With no replay, the batch is the step just made.</source>
      <translation>没有经验回放时，批量就是刚走的这一步。</translation>
    </message>
    <message>
      <source>With shared weights, one update can move an estimate by many times α δ.</source>
      <translation>共用权重时，一次更新可能使估计值变化 α δ 的许多倍。</translation>
    </message>
    <message>
      <source>With the same settings it learns by about step {needed:,}. It has made {steps:,}.</source>
      <translation>设置不变，它大约到第 {needed:,} 步就能学会。目前走了 {steps:,} 步。</translation>
    </message>
    <message>
      <source>With the {colours} keys</source>
      <translation>持有{colours}钥匙</translation>
    </message>
    <message>
      <source>With the {colour} key</source>
      <translation>持有{colour}钥匙</translation>
    </message>
    <message>
      <source>With them it did not learn reliably in the steps that were tried. With others it did.</source>
      <translation>在试过的步数内，用这些设置不能可靠地学会，换一些设置则可以。</translation>
    </message>
    <message>
      <source>With these features, TD has no weights at which it could settle.</source>
      <translation>使用这些特征时，TD 没有可以收敛到的权重。</translation>
    </message>
    <message>
      <source>With these features, TD settles in the wrong place</source>
      <translation>使用这些特征，TD 收敛到了错误的地方</translation>
    </message>
    <message>
      <source>With too little experience the loss still falls, but the values stay wrong.</source>
      <translation>经验太少时，损失照样下降，价值却始终是错的。</translation>
    </message>
    <message>
      <source>With α = {alpha}, an entry follows its last few targets, and here those vary by chance. So the values never settle, however long it runs.</source>
      <translation>α = {alpha} 时，表项只跟随最近几个目标，而这里的目标随机变化。所以无论运行多久，价值都稳定不下来。</translation>
    </message>
    <message>
      <source>With α = {alpha}, an update hardly moves an entry.</source>
      <translation>α = {alpha} 时，一次更新几乎不改变表项。</translation>
    </message>
    <message>
      <source>With γ = 1 and steps that cost nothing, a detour looks as good as the way on.</source>
      <translation>γ = 1 且走路没有代价时，绕路看起来和直走一样好。</translation>
    </message>
    <message>
      <source>With γ = {gamma} the best policy settles for {near}. With γ = 0.99 it would go on to the goal at {far}.</source>
      <translation>γ = {gamma} 时，最优策略止步于 {near}。γ = 0.99 时，它会继续走到 {far} 的终点。</translation>
    </message>
    <message>
      <source>With ε = {epsilon} it explores too little</source>
      <translation>ε = {epsilon} 时探索太少</translation>
    </message>
    <message>
      <source>Within {percent:g}% counts as optimal.</source>
      <translation>相差 {percent:g}% 以内即算最优。</translation>
    </message>
    <message>
      <source>Work it out</source>
      <translation>算一算</translation>
    </message>
    <message>
      <source>Work out one more number.</source>
      <translation>再算一个数。</translation>
    </message>
    <message>
      <source>Work out the brackets first, multiply before you add, and mind the signs.</source>
      <translation>先算括号，先乘后加，注意正负号。</translation>
    </message>
    <message>
      <source>Work out the next update</source>
      <translation>计算下一次更新</translation>
    </message>
    <message>
      <source>Workers</source>
      <translation>并行数</translation>
    </message>
    <message>
      <source>Working it out…</source>
      <translation>正在计算…</translation>
    </message>
    <message>
      <source>Working on {entry}.</source>
      <translation>正在处理 {entry}。</translation>
    </message>
    <message>
      <source>Worksheet</source>
      <translation>练习卷</translation>
    </message>
    <message>
      <source>World</source>
      <translation>世界</translation>
    </message>
    <message>
      <source>World and Q values</source>
      <translation>世界与 Q 值</translation>
    </message>
    <message>
      <source>World and values</source>
      <translation>世界与价值</translation>
    </message>
    <message>
      <source>World file, with its learning beside it</source>
      <translation>世界文件，学习成果另存在旁边</translation>
    </message>
    <message>
      <source>World rules</source>
      <translation>世界规则</translation>
    </message>
    <message>
      <source>Worlds</source>
      <translation>世界</translation>
    </message>
    <message>
      <source>Worlds and maps</source>
      <translation>世界和地图</translation>
    </message>
    <message>
      <source>Worlds: {count}</source>
      <translation>世界：{count} 个</translation>
    </message>
    <message>
      <source>Write --parameter NAME=VALUE, not '{given}'.</source>
      <translation>请写成 --parameter NAME=VALUE，而不是“{given}”。</translation>
    </message>
    <message>
      <source>Write a lesson</source>
      <translation>编写课程</translation>
    </message>
    <message>
      <source>Write a lesson of your own.</source>
      <translation>编写你自己的课程。</translation>
    </message>
    <message>
      <source>Write each student's file, and the key.</source>
      <translation>写出每名学生的文件，以及答案。</translation>
    </message>
    <message>
      <source>Write elsewhere, or give --overwrite (in Python, overwrite=True).</source>
      <translation>请写到别处，或加上 --overwrite（在 Python 中为 overwrite=True）。</translation>
    </message>
    <message>
      <source>Write every run as CSV, with the plots and run.toml.</source>
      <translation>将每次运行写成 CSV，并附上图表和 run.toml。</translation>
    </message>
    <message>
      <source>Write every step of the run as a log, which can be replayed.</source>
      <translation>将运行的每一步写成可回放的日志。</translation>
    </message>
    <message>
      <source>Write over that file.</source>
      <translation>覆盖该文件。</translation>
    </message>
    <message>
      <source>Write over those files.</source>
      <translation>覆盖这些文件。</translation>
    </message>
    <message>
      <source>Write settings as in gamma=0.9; alpha=0.5.</source>
      <translation>请这样写设置：gamma=0.9; alpha=0.5。</translation>
    </message>
    <message>
      <source>Write the cells as a text or CSV map.</source>
      <translation>将格子写成文本或 CSV 地图。</translation>
    </message>
    <message>
      <source>Write the figure and its numbers to a folder.</source>
      <translation>把这幅图和它的数据写入一个文件夹。</translation>
    </message>
    <message>
      <source>Write the one file to hand in. You can open it again, and go on.</source>
      <translation>写出要交的那一个文件。之后还可以打开它继续做。</translation>
    </message>
    <message>
      <source>Write the values, Q values, policy and episodes to CSV files in a folder.</source>
      <translation>将价值、Q 值、策略和各回合写成 CSV 文件，存入一个文件夹。</translation>
    </message>
    <message>
      <source>Write them as names or arrows, or give --actions gymnasium (for {theirs}) or --actions {names}.</source>
      <translation>请把动作写成名称或箭头，或者指定 --actions gymnasium（即 {theirs}）或 --actions {names}。</translation>
    </message>
    <message>
      <source>Write updates of this learner on this world as a PDF, with an answer key.</source>
      <translation>把此学习者在当前世界中的更新编成 PDF 练习卷，附参考答案。</translation>
    </message>
    <message>
      <source>Writes the marks as a spreadsheet, feedback for each student, and a report on the class. No student's code is run.</source>
      <translation>写出成绩表、给每名学生的反馈和全班的报告。不会运行学生的任何代码。</translation>
    </message>
    <message>
      <source>Wrong actions</source>
      <translation>错误动作</translation>
    </message>
    <message>
      <source>Wrong decisions in states that it never comes to, which cost nothing: {count:,}.</source>
      <translation>在它不会到达的状态中的错误决策（不造成损失）：{count:,} 个。</translation>
    </message>
    <message>
      <source>Wrong decisions on the way: {count:,} of {states:,}.</source>
      <translation>沿途 {states:,} 个决策中有 {count:,} 个错误。</translation>
    </message>
    <message>
      <source>Wrong decisions on the way: {count:,} of {states:,}. These cost the most:</source>
      <translation>沿途 {states:,} 个决策中有 {count:,} 个错误。损失最大的是：</translation>
    </message>
    <message>
      <source>Wrong updates: {wrong:,} of {count:,}.</source>
      <translation>{count:,} 次更新中有 {wrong:,} 次出错。</translation>
    </message>
    <message>
      <source>Wrote {path}.</source>
      <translation>已写入 {path}。</translation>
    </message>
    <message>
      <source>You are driving. Steer with the keys or these buttons.</source>
      <translation>由你操控。请用按键或这些按钮移动。</translation>
    </message>
    <message>
      <source>Your Q values</source>
      <translation>你的 Q 值</translation>
    </message>
    <message>
      <source>Your actions are in another order: {yours}. Here the order is {ours}.</source>
      <translation>你的动作顺序不同：{yours}。这里的顺序是 {ours}。</translation>
    </message>
    <message>
      <source>Your agent's run cannot go on after that error. Press Reset.</source>
      <translation>出错之后，你的智能体无法继续这次运行。请按“重置”。</translation>
    </message>
    <message>
      <source>Your answer</source>
      <translation>你的答案</translation>
    </message>
    <message>
      <source>Your answer: {answer}</source>
      <translation>你的答案：{answer}</translation>
    </message>
    <message>
      <source>Your backup adds up the outcomes without their probabilities. Use Σ p (R + γ V).</source>
      <translation>你的更新把各结果直接相加，没有乘以概率。应为 Σ p (R + γ V)。</translation>
    </message>
    <message>
      <source>Your backup adds up the values of all actions, as when the total is not reset for each, or a policy's probabilities are left out.</source>
      <translation>你的更新把所有动作的价值加在了一起，像是没有为每个动作把总和清零，或漏掉了策略的概率。</translation>
    </message>
    <message>
      <source>Your backup divides by the number of outcomes, though they are weighed already.</source>
      <translation>各结果已经按概率加权，你的更新却又除以了结果的个数。</translation>
    </message>
    <message>
      <source>Your backup takes the mean of the outcomes, as if they were equally likely.</source>
      <translation>你的更新对各结果取了平均，仿佛它们的概率相同。</translation>
    </message>
    <message>
      <source>Your changes are already in the world.</source>
      <translation>你的更改已应用到世界。</translation>
    </message>
    <message>
      <source>Your code was stopped at line {line} of {file}, in {function}.</source>
      <translation>你的代码已被停止，位置是 {file} 第 {line} 行（{function} 内）。</translation>
    </message>
    <message>
      <source>Your drawing is your answer.</source>
      <translation>你画的世界就是你的答案。</translation>
    </message>
    <message>
      <source>Your file: {name}</source>
      <translation>你的文件：{name}</translation>
    </message>
    <message>
      <source>Your number implies a target of {theirs} in place of {ours}.</source>
      <translation>你的结果对应的目标是 {theirs}，而不是 {ours}。</translation>
    </message>
    <message>
      <source>Your numbers on this page</source>
      <translation>你在本页的数值</translation>
    </message>
    <message>
      <source>Your own</source>
      <translation>自定义</translation>
    </message>
    <message>
      <source>Your own agent. It runs without rewind or explanations.</source>
      <translation>你自己的智能体。运行时不能回退，也没有解释。</translation>
    </message>
    <message>
      <source>Your own algorithms</source>
      <translation>你自己的算法</translation>
    </message>
    <message>
      <source>Your own rule.</source>
      <translation>你自己的规则。</translation>
    </message>
    <message>
      <source>Your policy</source>
      <translation>你的策略</translation>
    </message>
    <message>
      <source>Your policy is not optimal: it earns {earned}, and the best earns {best}.</source>
      <translation>你的策略不是最优的：它的回报为 {earned}，最优为 {best}。</translation>
    </message>
    <message>
      <source>Your policy is not optimal: it goes wrong on the way, though γ hides the loss from the start, where it earns {best:.4g}.</source>
      <translation>你的策略不是最优的：它在途中会做错决策，只是 γ 使这一损失在起点看不出来；它在起点的回报为 {best:.4g}。</translation>
    </message>
    <message>
      <source>Your policy is not optimal: it may never end an episode, and its return has no finite value. The best earns {best:.4g}.</source>
      <translation>你的策略不是最优的：它可能永远不结束回合，回报没有有限值。最优为 {best:.4g}。</translation>
    </message>
    <message>
      <source>Your policy is optimal: it earns {best:.4g}.</source>
      <translation>你的策略是最优的：回报为 {best:.4g}。</translation>
    </message>
    <message>
      <source>Your policy's actions, and what it earns from there.</source>
      <translation>你的策略所选的动作，以及从各处出发的回报。</translation>
    </message>
    <message>
      <source>Your program</source>
      <translation>你的程序</translation>
    </message>
    <message>
      <source>Your program changed {entry} from {old} to {new}.</source>
      <translation>你的程序把 {entry} 从 {old} 改成了 {new}。</translation>
    </message>
    <message>
      <source>Your program has closed its environment</source>
      <translation>你的程序已关闭环境</translation>
    </message>
    <message>
      <source>Your program has ended</source>
      <translation>你的程序已结束</translation>
    </message>
    <message>
      <source>Your program has not taken a step yet.</source>
      <translation>你的程序还没有走出一步。</translation>
    </message>
    <message>
      <source>Your program is held</source>
      <translation>你的程序已暂停</translation>
    </message>
    <message>
      <source>Your program is held at its first wrong update</source>
      <translation>你的程序已暂停在第一次出错的更新处</translation>
    </message>
    <message>
      <source>Your program left the entry at {old}.</source>
      <translation>你的程序没有改动这个表项，它仍是 {old}。</translation>
    </message>
    <message>
      <source>Your program moved the entry from {old} to {new}.</source>
      <translation>你的程序把这个表项从 {old} 改成了 {new}。</translation>
    </message>
    <message>
      <source>Your rewards are discounted too: the target is R + γ V, not γ (R + V).</source>
      <translation>你的奖励也被折扣了：目标应是 R + γ V，而不是 γ (R + V)。</translation>
    </message>
    <message>
      <source>Your rewards are paid on arriving in a cell. Here they are paid on leaving.</source>
      <translation>你的奖励在到达格子时给出，这里则在离开时给出。</translation>
    </message>
    <message>
      <source>Your rewards are paid on leaving a cell. Here they are paid on arriving.</source>
      <translation>你的奖励在离开格子时给出，这里则在到达时给出。</translation>
    </message>
    <message>
      <source>Your rows are in reverse order. Here row 0 is at the top.</source>
      <translation>你的行序是颠倒的。这里第 0 行在最上面。</translation>
    </message>
    <message>
      <source>Your rules</source>
      <translation>你的规则</translation>
    </message>
    <message>
      <source>Your table could not be had: {reason}</source>
      <translation>无法取得你的表：{reason}</translation>
    </message>
    <message>
      <source>Your table has never changed. Is it the one that your program updates? Does every step get an update, an episode's last one too, with its reward in the target?</source>
      <translation>你的表从未改变过。它是你的程序所更新的那张表吗？是否每一步（包括回合的最后一步）都有更新，且目标中含有奖励？</translation>
    </message>
    <message>
      <source>Your table has {entry} = {value}.</source>
      <translation>你的表中 {entry} = {value}。</translation>
    </message>
    <message>
      <source>Your target adds the number of the best action. It needs max, not argmax.</source>
      <translation>你的目标值加上的是最佳动作的编号。应当用 max，而不是 argmax。</translation>
    </message>
    <message>
      <source>Your target looks at the state that the agent is in. It needs the next state's value.</source>
      <translation>你的目标值用的是智能体当前所在的状态。应当用下一状态的价值。</translation>
    </message>
    <message>
      <source>Your target subtracts the next value, and should add it.</source>
      <translation>你的目标值减去了后继价值，应当是加上。</translation>
    </message>
    <message>
      <source>Your target takes the worst action's value. It needs max, not min.</source>
      <translation>你的目标值取了最差动作的价值。应当用 max，而不是 min。</translation>
    </message>
    <message>
      <source>Your values</source>
      <translation>你的价值</translation>
    </message>
    <message>
      <source>Your values are kept as whole numbers, so each update loses its fraction. Use an array of floats, and save it with its decimals.</source>
      <translation>你的价值以整数保存，每次更新都会丢掉小数部分。请使用浮点数组，保存时也保留小数。</translation>
    </message>
    <message>
      <source>Your values never fall below 0: the search for the best action begins at 0, or at the old value. Begin it at minus infinity.</source>
      <translation>你的价值从不低于 0：寻找最佳动作时是从 0 或旧值开始比较的。请从负无穷开始。</translation>
    </message>
    <message>
      <source>Your work is recovered. Save it to keep it.</source>
      <translation>内容已恢复。请保存以免丢失。</translation>
    </message>
    <message>
      <source>Your {name} table differs from the exact one in {wrong:,} of {count:,} entries.</source>
      <translation>你的 {name} 表的 {count:,} 个表项中，有 {wrong:,} 个与精确值不同。</translation>
    </message>
    <message>
      <source>Your {name} table has the right numbers in the wrong shape.</source>
      <translation>你的 {name} 表数值正确，但形状不对。</translation>
    </message>
    <message>
      <source>Your {name} table is right: all {count:,} entries agree.</source>
      <translation>你的 {name} 表正确：{count:,} 个表项全部一致。</translation>
    </message>
    <message>
      <source>Yours</source>
      <translation>你的值</translation>
    </message>
    <message>
      <source>Yours to change: {names}. The rest is judged as the page has it.</source>
      <translation>你可以改：{names}。其余按本页的设置评判。</translation>
    </message>
    <message>
      <source>Yours − exact</source>
      <translation>你的值 − 精确值</translation>
    </message>
    <message>
      <source>Yours: {value}.</source>
      <translation>你的是：{value}。</translation>
    </message>
    <message>
      <source>Zero</source>
      <translation>零</translation>
    </message>
    <message>
      <source>Zhao's Figure 8.11: DQN on 1,000 steps</source>
      <translation>赵世钰 图 8.11：用 1,000 步训练 DQN</translation>
    </message>
    <message>
      <source>Zhao's Figure 8.12: DQN on 100 steps</source>
      <translation>赵世钰 图 8.12：用 100 步训练 DQN</translation>
    </message>
    <message>
      <source>Zhao's Figure 8.7: TD with polynomials</source>
      <translation>赵世钰 图 8.7：用多项式的 TD</translation>
    </message>
    <message>
      <source>Zhao's Figure 8.8: TD with Fourier features</source>
      <translation>赵世钰 图 8.8：用傅里叶特征的 TD</translation>
    </message>
    <message>
      <source>Zoom</source>
      <translation>缩放</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <translation>放大</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <translation>缩小</translation>
    </message>
    <message>
      <source>a baseline</source>
      <translation>使用基线</translation>
    </message>
    <message>
      <source>a dict</source>
      <translation>字典</translation>
    </message>
    <message>
      <source>a dict with keys such as {key}</source>
      <translation>键形如 {key} 的字典</translation>
    </message>
    <message>
      <source>a full bar is {size}</source>
      <translation>满格为 {size}</translation>
    </message>
    <message>
      <source>a function</source>
      <translation>函数</translation>
    </message>
    <message>
      <source>a function has taken the place of its '{name}'</source>
      <translation>它的“{name}”已被替换为另一个函数</translation>
    </message>
    <message>
      <source>a function that returns your table</source>
      <translation>一个返回你的表的函数</translation>
    </message>
    <message>
      <source>a list</source>
      <translation>列表</translation>
    </message>
    <message>
      <source>a list of png, svg or pdf</source>
      <translation>由 png、svg 或 pdf 组成的列表</translation>
    </message>
    <message>
      <source>a name, a rule, or an agent's class</source>
      <translation>名称、规则或智能体类</translation>
    </message>
    <message>
      <source>a path</source>
      <translation>路径</translation>
    </message>
    <message>
      <source>a path, or a list of ids</source>
      <translation>一个路径，或学号的列表</translation>
    </message>
    <message>
      <source>a path, or a list of paths</source>
      <translation>一个路径，或路径的列表</translation>
    </message>
    <message>
      <source>a preset's name, a path, rows, an array or a world</source>
      <translation>预设名称、路径、若干行、数组或世界</translation>
    </message>
    <message>
      <source>a step cap of {cap:,}</source>
      <translation>步数上限 {cap:,}</translation>
    </message>
    <message>
      <source>a sweep visits every state</source>
      <translation>每轮扫描都访问所有状态</translation>
    </message>
    <message>
      <source>a table in place of shared weights</source>
      <translation>用表格代替共用的权重</translation>
    </message>
    <message>
      <source>a whole number</source>
      <translation>整数</translation>
    </message>
    <message>
      <source>a world, or a result of solve or train</source>
      <translation>世界，或 solve、train 的结果</translation>
    </message>
    <message>
      <source>action</source>
      <translation>动作</translation>
    </message>
    <message>
      <source>action {action} in state {state} did not end the episode</source>
      <translation>在状态 {state} 执行动作 {action} 没有结束回合</translation>
    </message>
    <message>
      <source>action {action} in state {state} ended the episode</source>
      <translation>在状态 {state} 执行动作 {action} 结束了回合</translation>
    </message>
    <message>
      <source>action {action} in state {state} led to state {after} {count} times in {trials}, where P has a chance of {chance:.4g}</source>
      <translation>在状态 {state} 执行动作 {action} 共 {trials} 次，有 {count} 次到达状态 {after}，而 P 中的概率是 {chance:.4g}</translation>
    </message>
    <message>
      <source>action {action} in state {state} led to state {after}, which P does not list</source>
      <translation>在状态 {state} 执行动作 {action} 到达了状态 {after}，而 P 中没有这一结果</translation>
    </message>
    <message>
      <source>action {action} in state {state} paid {paid:.6g}, where P has {listed:.6g}</source>
      <translation>在状态 {state} 执行动作 {action} 得到奖励 {paid:.6g}，而 P 中是 {listed:.6g}</translation>
    </message>
    <message>
      <source>actions tie</source>
      <translation>动作并列</translation>
    </message>
    <message>
      <source>against {what}</source>
      <translation>对比{what}</translation>
    </message>
    <message>
      <source>age</source>
      <translation>林龄</translation>
    </message>
    <message>
      <source>all tie</source>
      <translation>全部并列</translation>
    </message>
    <message>
      <source>an action's name</source>
      <translation>动作的名称</translation>
    </message>
    <message>
      <source>an array of shape {shape}</source>
      <translation>形状为 {shape} 的数组</translation>
    </message>
    <message>
      <source>an array, a dict, a result or a path</source>
      <translation>数组、字典、结果或路径</translation>
    </message>
    <message>
      <source>an environment with a table P, or a registered id</source>
      <translation>带有转移表 P 的环境，或已注册的环境 id</translation>
    </message>
    <message>
      <source>an environment, such as gymnasium.make returns</source>
      <translation>一个环境，例如 gymnasium.make 的返回值</translation>
    </message>
    <message>
      <source>an outcome of action {action} came {count} times, where P expects {expected}</source>
      <translation>动作 {action} 的某个结果出现了 {count} 次，而按 P 应约为 {expected} 次</translation>
    </message>
    <message>
      <source>and {count} more</source>
      <translation>另有 {count} 个</translation>
    </message>
    <message>
      <source>arm</source>
      <translation>臂</translation>
    </message>
    <message>
      <source>at {place} it has {value:.4g}, where no less than {bound:.4g} can be reached.</source>
      <translation>{place} 处为 {value:.4g}，而那里最低只能达到 {bound:.4g}。</translation>
    </message>
    <message>
      <source>at {place} it has {value:.4g}, where no more than {bound:.4g} can be reached.</source>
      <translation>{place} 处为 {value:.4g}，而那里最多只能达到 {bound:.4g}。</translation>
    </message>
    <message>
      <source>auto</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>backups: {count:,}</source>
      <translation>更新：{count:,}</translation>
    </message>
    <message>
      <source>bandit</source>
      <translation>老虎机</translation>
    </message>
    <message>
      <source>best</source>
      <translation>最佳</translation>
    </message>
    <message>
      <source>best in bold</source>
      <translation>粗体为最佳</translation>
    </message>
    <message>
      <source>best ε-greedy policy</source>
      <translation>最佳 ε-贪心策略</translation>
    </message>
    <message>
      <source>black</source>
      <translation>黑色</translation>
    </message>
    <message>
      <source>blank</source>
      <translation>空白</translation>
    </message>
    <message>
      <source>blue</source>
      <translation>蓝色</translation>
    </message>
    <message>
      <source>capital</source>
      <translation>赌资</translation>
    </message>
    <message>
      <source>cars at first site</source>
      <translation>1 号点的车数</translation>
    </message>
    <message>
      <source>cars at second site</source>
      <translation>2 号点的车数</translation>
    </message>
    <message>
      <source>cars moved</source>
      <translation>调运的车数</translation>
    </message>
    <message>
      <source>chance of choosing</source>
      <translation>被选中的概率</translation>
    </message>
    <message>
      <source>change</source>
      <translation>变化量</translation>
    </message>
    <message>
      <source>change in Q</source>
      <translation>Q 的变化</translation>
    </message>
    <message>
      <source>change in V</source>
      <translation>V 的变化</translation>
    </message>
    <message>
      <source>change in the baseline</source>
      <translation>基线的变化</translation>
    </message>
    <message>
      <source>choice {number}</source>
      <translation>选项 {number}</translation>
    </message>
    <message>
      <source>cliff</source>
      <translation>悬崖</translation>
    </message>
    <message>
      <source>cut</source>
      <translation>砍伐</translation>
    </message>
    <message>
      <source>d(s) ← min [cost + d(s′)];  V(s) ← r + γ V(s′)</source>
      <translation>d(s) ← min [代价 + d(s′)];  V(s) ← r + γ V(s′)</translation>
    </message>
    <message>
      <source>dashed</source>
      <translation>虚线</translation>
    </message>
    <message>
      <source>dealer's card</source>
      <translation>庄家明牌</translation>
    </message>
    <message>
      <source>default</source>
      <translation>默认</translation>
    </message>
    <message>
      <source>derived by one-step lookahead</source>
      <translation>由单步前瞻推算</translation>
    </message>
    <message>
      <source>difference</source>
      <translation>差值</translation>
    </message>
    <message>
      <source>door</source>
      <translation>门</translation>
    </message>
    <message>
      <source>down</source>
      <translation>下</translation>
    </message>
    <message>
      <source>down-left</source>
      <translation>左下</translation>
    </message>
    <message>
      <source>down-right</source>
      <translation>右下</translation>
    </message>
    <message>
      <source>draw</source>
      <translation>平</translation>
    </message>
    <message>
      <source>each on its own scale</source>
      <translation>各用各的色标</translation>
    </message>
    <message>
      <source>eat pork</source>
      <translation>吃红烧肉</translation>
    </message>
    <message>
      <source>eat vegetables</source>
      <translation>吃蔬菜</translation>
    </message>
    <message>
      <source>end</source>
      <translation>结束</translation>
    </message>
    <message>
      <source>ends the episode</source>
      <translation>结束回合</translation>
    </message>
    <message>
      <source>episodes: {count:,}</source>
      <translation>回合：{count:,}</translation>
    </message>
    <message>
      <source>episodes: {count:,} ({cut:,} cut short)</source>
      <translation>回合：{count:,}（{cut:,} 个被截断）</translation>
    </message>
    <message>
      <source>error {error}</source>
      <translation>误差 {error}</translation>
    </message>
    <message>
      <source>estimate</source>
      <translation>估计值</translation>
    </message>
    <message>
      <source>estimate, with its 95% interval</source>
      <translation>估计值及其 95% 置信区间</translation>
    </message>
    <message>
      <source>evaluate</source>
      <translation>评估</translation>
    </message>
    <message>
      <source>every cell moved</source>
      <translation>所有格子都变了</translation>
    </message>
    <message>
      <source>exact</source>
      <translation>精确</translation>
    </message>
    <message>
      <source>exercise</source>
      <translation>锻炼</translation>
    </message>
    <message>
      <source>expect must be one of: {names}. For another algorithm, log its steps and use replay.</source>
      <translation>expect 必须是以下之一：{names}。其他算法请记录每一步，再使用 replay。</translation>
    </message>
    <message>
      <source>exploring starts</source>
      <translation>探索性出发</translation>
    </message>
    <message>
      <source>final</source>
      <translation>最终</translation>
    </message>
    <message>
      <source>finer features: blocks of {block}</source>
      <translation>更细的特征：块宽 {block}</translation>
    </message>
    <message>
      <source>finer features: order {order}</source>
      <translation>更细的特征：{order} 阶</translation>
    </message>
    <message>
      <source>fit</source>
      <translation>拟合</translation>
    </message>
    <message>
      <source>floor</source>
      <translation>空地</translation>
    </message>
    <message>
      <source>flower</source>
      <translation>花</translation>
    </message>
    <message>
      <source>from the top: {actions}</source>
      <translation>从上到下：{actions}</translation>
    </message>
    <message>
      <source>full</source>
      <translation>吃撑</translation>
    </message>
    <message>
      <source>full speed</source>
      <translation>全速</translation>
    </message>
    <message>
      <source>gamma is the world's, {gamma:g}, and not the rule's default. Set it on the world.</source>
      <translation>gamma 取自世界，为 {gamma:g}，而不是规则的默认值。请在世界中设置它。</translation>
    </message>
    <message>
      <source>go</source>
      <translation>前进</translation>
    </message>
    <message>
      <source>goal</source>
      <translation>终点</translation>
    </message>
    <message>
      <source>greedy action</source>
      <translation>贪心动作</translation>
    </message>
    <message>
      <source>greedy route</source>
      <translation>贪心路线</translation>
    </message>
    <message>
      <source>green</source>
      <translation>绿色</translation>
    </message>
    <message>
      <source>groups</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>held keys differ</source>
      <translation>两侧所持钥匙不同</translation>
    </message>
    <message>
      <source>hidden in this question</source>
      <translation>本题不显示</translation>
    </message>
    <message>
      <source>hidden until you answer</source>
      <translation>作答后显示</translation>
    </message>
    <message>
      <source>high</source>
      <translation>高电量</translation>
    </message>
    <message>
      <source>highest {value}</source>
      <translation>最高 {value}</translation>
    </message>
    <message>
      <source>hit</source>
      <translation>要牌</translation>
    </message>
    <message>
      <source>hungry</source>
      <translation>饿</translation>
    </message>
    <message>
      <source>if it settles at all</source>
      <translation>前提是它能收敛</translation>
    </message>
    <message>
      <source>ill</source>
      <translation>生病</translation>
    </message>
    <message>
      <source>improve</source>
      <translation>改进</translation>
    </message>
    <message>
      <source>it did not start</source>
      <translation>窗口未能启动</translation>
    </message>
    <message>
      <source>it earns {value}; the best earns {best}</source>
      <translation>它得到 {value}；最优为 {best}</translation>
    </message>
    <message>
      <source>it has found a best policy</source>
      <translation>它已找到最优策略</translation>
    </message>
    <message>
      <source>it has found a best route</source>
      <translation>它已找到最优路线</translation>
    </message>
    <message>
      <source>it has no greedy route yet</source>
      <translation>它还没有形成贪心路线</translation>
    </message>
    <message>
      <source>it is a file, not a folder</source>
      <translation>它是文件，不是文件夹</translation>
    </message>
    <message>
      <source>it is a folder or a device, not a file</source>
      <translation>它是文件夹或设备，不是文件</translation>
    </message>
    <message>
      <source>it is empty</source>
      <translation>表是空的</translation>
    </message>
    <message>
      <source>its TD limit, {value}</source>
      <translation>其 TD 收敛点，{value}</translation>
    </message>
    <message>
      <source>its greedy route loops just now</source>
      <translation>它的贪心路线此刻在绕圈</translation>
    </message>
    <message>
      <source>its greedy route may never end</source>
      <translation>它的贪心路线可能永不结束</translation>
    </message>
    <message>
      <source>its greedy route misses the goal just now</source>
      <translation>它的贪心路线此刻到不了终点</translation>
    </message>
    <message>
      <source>its observations are not the numbers of states</source>
      <translation>它的观测不是状态编号</translation>
    </message>
    <message>
      <source>its policy is all but the best</source>
      <translation>它的策略已几乎是最优的</translation>
    </message>
    <message>
      <source>its route is 1 step longer than the best</source>
      <translation>它的路线比最优的长 1 步</translation>
    </message>
    <message>
      <source>its route is {count:,} steps longer than the best</source>
      <translation>它的路线比最优的长 {count:,} 步</translation>
    </message>
    <message>
      <source>its values are far from the exact ones</source>
      <translation>它的价值离精确值很远</translation>
    </message>
    <message>
      <source>its values are the exact ones</source>
      <translation>它的价值就是精确值</translation>
    </message>
    <message>
      <source>its values are {share}% off the exact ones</source>
      <translation>它的价值与精确值相差 {share}%</translation>
    </message>
    <message>
      <source>its weights have diverged</source>
      <translation>权重已发散</translation>
    </message>
    <message>
      <source>key</source>
      <translation>钥匙</translation>
    </message>
    <message>
      <source>keys or flowers differ</source>
      <translation>两侧钥匙或花不同</translation>
    </message>
    <message>
      <source>largest Q</source>
      <translation>最大的 Q</translation>
    </message>
    <message>
      <source>largest Q of {what}</source>
      <translation>{what}的最大 Q 值</translation>
    </message>
    <message>
      <source>layer {number}, up to ±{size:.2g}</source>
      <translation>第 {number} 层，最大 ±{size:.2g}</translation>
    </message>
    <message>
      <source>learned</source>
      <translation>学到的</translation>
    </message>
    <message>
      <source>left</source>
      <translation>左</translation>
    </message>
    <message>
      <source>left end</source>
      <translation>左端</translation>
    </message>
    <message>
      <source>lists of unequal lengths</source>
      <translation>长度不等的列表</translation>
    </message>
    <message>
      <source>lose</source>
      <translation>输</translation>
    </message>
    <message>
      <source>low</source>
      <translation>低电量</translation>
    </message>
    <message>
      <source>lowest {value}</source>
      <translation>最低 {value}</translation>
    </message>
    <message>
      <source>may never end</source>
      <translation>可能永不结束</translation>
    </message>
    <message>
      <source>mean of {count:,} runs</source>
      <translation>{count:,} 次运行的平均</translation>
    </message>
    <message>
      <source>missing</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>moved by this update</source>
      <translation>被这次更新改变</translation>
    </message>
    <message>
      <source>n-step Sarsa</source>
      <translation>n 步 Sarsa</translation>
    </message>
    <message>
      <source>n-step TD</source>
      <translation>n 步时序差分</translation>
    </message>
    <message>
      <source>n-step TD with 20 groups, mean of {count:,} runs</source>
      <translation>n 步 TD，分 20 组，{count:,} 次运行的平均</translation>
    </message>
    <message>
      <source>nearly every cell moved</source>
      <translation>几乎所有格子都变了</translation>
    </message>
    <message>
      <source>no</source>
      <translation>否</translation>
    </message>
    <message>
      <source>no change in sweep {sweep}</source>
      <translation>第 {sweep} 轮扫描无变化</translation>
    </message>
    <message>
      <source>no policy is best in this world</source>
      <translation>这个世界里没有最优策略</translation>
    </message>
    <message>
      <source>no table yet</source>
      <translation>还没有表</translation>
    </message>
    <message>
      <source>no value</source>
      <translation>没有数值</translation>
    </message>
    <message>
      <source>not hungry</source>
      <translation>不饿</translation>
    </message>
    <message>
      <source>not scored: set converges_to</source>
      <translation>未评分：请设置 converges_to</translation>
    </message>
    <message>
      <source>not visited</source>
      <translation>未访问</translation>
    </message>
    <message>
      <source>nothing more</source>
      <translation>无</translation>
    </message>
    <message>
      <source>nothing moved</source>
      <translation>没有变化</translation>
    </message>
    <message>
      <source>numba does not support all of it.</source>
      <translation>numba 不支持其中的某些写法。</translation>
    </message>
    <message>
      <source>numbers × {unit}</source>
      <translation>数值 × {unit}</translation>
    </message>
    <message>
      <source>off the scale, to {value}</source>
      <translation>超出范围，达 {value}</translation>
    </message>
    <message>
      <source>off the scale: {value}</source>
      <translation>超出色标：{value}</translation>
    </message>
    <message>
      <source>one matplotlib axis</source>
      <translation>一个 matplotlib 坐标轴</translation>
    </message>
    <message>
      <source>one state in {count} is shown</source>
      <translation>每 {count} 个状态显示一个</translation>
    </message>
    <message>
      <source>one-way</source>
      <translation>单向格</translation>
    </message>
    <message>
      <source>optimal policy: {value}</source>
      <translation>最优策略：{value}</translation>
    </message>
    <message>
      <source>other actions</source>
      <translation>其他动作</translation>
    </message>
    <message>
      <source>page {number}</source>
      <translation>第 {number} 页</translation>
    </message>
    <message>
      <source>painted arrows</source>
      <translation>画出的箭头</translation>
    </message>
    <message>
      <source>painted groups</source>
      <translation>绘制的分组</translation>
    </message>
    <message>
      <source>painted policy</source>
      <translation>所画的策略</translation>
    </message>
    <message>
      <source>picked flowers differ</source>
      <translation>两侧已摘的花不同</translation>
    </message>
    <message>
      <source>pit</source>
      <translation>陷阱</translation>
    </message>
    <message>
      <source>player's sum</source>
      <translation>玩家点数</translation>
    </message>
    <message>
      <source>points: {points}</source>
      <translation>{points} 分</translation>
    </message>
    <message>
      <source>position</source>
      <translation>位置</translation>
    </message>
    <message>
      <source>probability, reward</source>
      <translation>概率, 奖励</translation>
    </message>
    <message>
      <source>pulls</source>
      <translation>拉动次数</translation>
    </message>
    <message>
      <source>random policy</source>
      <translation>随机策略</translation>
    </message>
    <message>
      <source>read</source>
      <translation>读书</translation>
    </message>
    <message>
      <source>recharge</source>
      <translation>充电</translation>
    </message>
    <message>
      <source>red</source>
      <translation>红色</translation>
    </message>
    <message>
      <source>render_mode must be 'rgb_array' or None.</source>
      <translation>render_mode 必须是 'rgb_array' 或 None。</translation>
    </message>
    <message>
      <source>replacing traces</source>
      <translation>替换迹</translation>
    </message>
    <message>
      <source>reward</source>
      <translation>奖励</translation>
    </message>
    <message>
      <source>reward noise {noise:g}</source>
      <translation>奖励噪声 {noise:g}</translation>
    </message>
    <message>
      <source>rewards of single cells</source>
      <translation>单个格子的奖励</translation>
    </message>
    <message>
      <source>rewound to step {count:,}</source>
      <translation>已回退到第 {count:,} 步</translation>
    </message>
    <message>
      <source>right</source>
      <translation>右</translation>
    </message>
    <message>
      <source>right end</source>
      <translation>右端</translation>
    </message>
    <message>
      <source>rollout</source>
      <translation>推演</translation>
    </message>
    <message>
      <source>scheduled edits</source>
      <translation>定时编辑</translation>
    </message>
    <message>
      <source>search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>seed {seed}</source>
      <translation>种子 {seed}</translation>
    </message>
    <message>
      <source>solid</source>
      <translation>实线</translation>
    </message>
    <message>
      <source>solving…</source>
      <translation>正在求解…</translation>
    </message>
    <message>
      <source>stake</source>
      <translation>赌注</translation>
    </message>
    <message>
      <source>start</source>
      <translation>起点</translation>
    </message>
    <message>
      <source>starts must give a chance, 0 or more, to each of {count:,} states.</source>
      <translation>starts 必须为全部 {count:,} 个状态各给出一个不小于 0 的概率。</translation>
    </message>
    <message>
      <source>state</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>state {state} was observed as {seen}</source>
      <translation>状态 {state} 被观测为 {seen}</translation>
    </message>
    <message>
      <source>stay</source>
      <translation>不动</translation>
    </message>
    <message>
      <source>step {step:,}</source>
      <translation>第 {step:,} 步</translation>
    </message>
    <message>
      <source>steps kept</source>
      <translation>保存的步数</translation>
    </message>
    <message>
      <source>steps: {count:,}</source>
      <translation>步数：{count:,}</translation>
    </message>
    <message>
      <source>stick</source>
      <translation>停牌</translation>
    </message>
    <message>
      <source>sweep {count}</source>
      <translation>第 {count} 次扫描</translation>
    </message>
    <message>
      <source>sweep {sweep:,.1f}</source>
      <translation>第 {sweep:,.1f} 次扫描</translation>
    </message>
    <message>
      <source>sweeps: {count:,}</source>
      <translation>扫描：{count:,}</translation>
    </message>
    <message>
      <source>take</source>
      <translation>拿走</translation>
    </message>
    <message>
      <source>teleport</source>
      <translation>传送门</translation>
    </message>
    <message>
      <source>teleports</source>
      <translation>传送门</translation>
    </message>
    <message>
      <source>terminal</source>
      <translation>终止状态</translation>
    </message>
    <message>
      <source>text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>text without a NUL character</source>
      <translation>不含 NUL 字符的文本</translation>
    </message>
    <message>
      <source>the TD limit's value of {place}</source>
      <translation>{place} 在 TD 收敛点处的价值</translation>
    </message>
    <message>
      <source>the best fit's value of {place}</source>
      <translation>{place} 在最佳拟合中的价值</translation>
    </message>
    <message>
      <source>the best ε-greedy policy, ε = {epsilon:g}</source>
      <translation>最优的 ε-贪心策略（ε = {epsilon:g}）</translation>
    </message>
    <message>
      <source>the best, with its ties</source>
      <translation>最优动作（含并列）</translation>
    </message>
    <message>
      <source>the colours of keys and doors</source>
      <translation>钥匙和门的颜色</translation>
    </message>
    <message>
      <source>the drawing</source>
      <translation>地图</translation>
    </message>
    <message>
      <source>the drawn walls</source>
      <translation>画出的墙</translation>
    </message>
    <message>
      <source>the error of the TD limit</source>
      <translation>TD 收敛点的误差</translation>
    </message>
    <message>
      <source>the error of the best fit</source>
      <translation>最佳拟合的误差</translation>
    </message>
    <message>
      <source>the error, weighted by visits</source>
      <translation>按访问次数加权的误差</translation>
    </message>
    <message>
      <source>the evaluated policy</source>
      <translation>被评估的策略</translation>
    </message>
    <message>
      <source>the exact value of {place}</source>
      <translation>{place} 的精确价值</translation>
    </message>
    <message>
      <source>the greedy policy's value at {place}</source>
      <translation>贪心策略在 {place} 的价值</translation>
    </message>
    <message>
      <source>the greedy route loops</source>
      <translation>贪心路线陷入循环</translation>
    </message>
    <message>
      <source>the largest learned value</source>
      <translation>学到的最大价值</translation>
    </message>
    <message>
      <source>the layout as a grid</source>
      <translation>网格布局</translation>
    </message>
    <message>
      <source>the learned value of {place}</source>
      <translation>{place} 学到的价值</translation>
    </message>
    <message>
      <source>the loss</source>
      <translation>损失</translation>
    </message>
    <message>
      <source>the mean length of an episode</source>
      <translation>回合的平均长度</translation>
    </message>
    <message>
      <source>the mean return of an episode</source>
      <translation>回合的平均回报</translation>
    </message>
    <message>
      <source>the noise of single cells</source>
      <translation>单个格子的噪声</translation>
    </message>
    <message>
      <source>the number of cells that are not floor</source>
      <translation>非空地的格子数</translation>
    </message>
    <message>
      <source>the number of episodes or sweeps</source>
      <translation>回合数或扫描轮数</translation>
    </message>
    <message>
      <source>the number of states</source>
      <translation>状态数</translation>
    </message>
    <message>
      <source>the number of states that are not terminal</source>
      <translation>非终止状态数</translation>
    </message>
    <message>
      <source>the number of states that the next step moves</source>
      <translation>下一步改动的状态数</translation>
    </message>
    <message>
      <source>the number of states whose value is not 0</source>
      <translation>价值不为 0 的状态数</translation>
    </message>
    <message>
      <source>the number of weights</source>
      <translation>权重的个数</translation>
    </message>
    <message>
      <source>the optimum</source>
      <translation>最优策略</translation>
    </message>
    <message>
      <source>the original: {limit}</source>
      <translation>原算法：{limit}</translation>
    </message>
    <message>
      <source>the probability that the optimal policy ends the episode from {place}</source>
      <translation>最优策略从 {place} 出发能结束回合的概率</translation>
    </message>
    <message>
      <source>the probability that {place} leads to {to}</source>
      <translation>{place} 通向 {to} 的概率</translation>
    </message>
    <message>
      <source>the result of the next update</source>
      <translation>下一次更新的结果</translation>
    </message>
    <message>
      <source>the return of {actions} from {place}</source>
      <translation>从 {place} 出发依次执行 {actions} 的回报</translation>
    </message>
    <message>
      <source>the root mean square error</source>
      <translation>均方根误差</translation>
    </message>
    <message>
      <source>the rules</source>
      <translation>规则</translation>
    </message>
    <message>
      <source>the start</source>
      <translation>起点</translation>
    </message>
    <message>
      <source>the table starts at {value}</source>
      <translation>表的初值为 {value}</translation>
    </message>
    <message>
      <source>the usual best way; zoom in for more</source>
      <translation>多数格子的最佳方向；放大可看详情</translation>
    </message>
    <message>
      <source>the weight of feature {feature}</source>
      <translation>特征 {feature} 的权重</translation>
    </message>
    <message>
      <source>the weights of starts</source>
      <translation>起点的权重</translation>
    </message>
    <message>
      <source>the world changes</source>
      <translation>世界发生变化</translation>
    </message>
    <message>
      <source>there is no display</source>
      <translation>没有显示器</translation>
    </message>
    <message>
      <source>this policy may never end</source>
      <translation>这个策略可能永不结束</translation>
    </message>
    <message>
      <source>tiles of one tiling</source>
      <translation>一层瓦片</translation>
    </message>
    <message>
      <source>to 1 decimal place</source>
      <translation>保留 1 位小数</translation>
    </message>
    <message>
      <source>to {count} decimal places</source>
      <translation>保留 {count} 位小数</translation>
    </message>
    <message>
      <source>to_frame needs pandas. Install it: pip install pandas</source>
      <translation>to_frame 需要 pandas。请安装：pip install pandas</translation>
    </message>
    <message>
      <source>true</source>
      <translation>真实值</translation>
    </message>
    <message>
      <source>true area {area:,}</source>
      <translation>真实面积 {area:,}</translation>
    </message>
    <message>
      <source>true error</source>
      <translation>真实误差</translation>
    </message>
    <message>
      <source>true mean</source>
      <translation>真实均值</translation>
    </message>
    <message>
      <source>unchanged</source>
      <translation>不变</translation>
    </message>
    <message>
      <source>undiscounted returns</source>
      <translation>回报未经折扣</translation>
    </message>
    <message>
      <source>unset</source>
      <translation>未设置</translation>
    </message>
    <message>
      <source>until you quit</source>
      <translation>退出前有效</translation>
    </message>
    <message>
      <source>up</source>
      <translation>上</translation>
    </message>
    <message>
      <source>up-left</source>
      <translation>左上</translation>
    </message>
    <message>
      <source>up-right</source>
      <translation>右上</translation>
    </message>
    <message>
      <source>usable ace</source>
      <translation>可用的 A</translation>
    </message>
    <message>
      <source>value</source>
      <translation>价值</translation>
    </message>
    <message>
      <source>values of {what}</source>
      <translation>{what}的价值</translation>
    </message>
    <message>
      <source>very fat</source>
      <translation>很胖</translation>
    </message>
    <message>
      <source>visits</source>
      <translation>访问次数</translation>
    </message>
    <message>
      <source>visits, up to {count:,}</source>
      <translation>访问次数，最多 {count:,}</translation>
    </message>
    <message>
      <source>wait</source>
      <translation>等待</translation>
    </message>
    <message>
      <source>wall</source>
      <translation>墙</translation>
    </message>
    <message>
      <source>weighted error {error}</source>
      <translation>加权误差 {error}</translation>
    </message>
    <message>
      <source>weighted sampling</source>
      <translation>加权采样</translation>
    </message>
    <message>
      <source>what its policy would earn</source>
      <translation>按其策略可得的价值</translation>
    </message>
    <message>
      <source>where its actions lead</source>
      <translation>它的动作通向何处</translation>
    </message>
    <message>
      <source>white</source>
      <translation>白色</translation>
    </message>
    <message>
      <source>win</source>
      <translation>赢</translation>
    </message>
    <message>
      <source>wind</source>
      <translation>风</translation>
    </message>
    <message>
      <source>wind {direction} {strength}</source>
      <translation>风向{direction}，{strength} 级</translation>
    </message>
    <message>
      <source>without the first {count:,}</source>
      <translation>不计前 {count:,} 个</translation>
    </message>
    <message>
      <source>worked out from V</source>
      <translation>由 V 算出</translation>
    </message>
    <message>
      <source>worst in its cell</source>
      <translation>本格最差</translation>
    </message>
    <message>
      <source>x from</source>
      <translation>x 下限</translation>
    </message>
    <message>
      <source>x to</source>
      <translation>x 上限</translation>
    </message>
    <message>
      <source>y from</source>
      <translation>y 下限</translation>
    </message>
    <message>
      <source>y to</source>
      <translation>y 上限</translation>
    </message>
    <message>
      <source>yellow</source>
      <translation>黄色</translation>
    </message>
    <message>
      <source>yes</source>
      <translation>是</translation>
    </message>
    <message>
      <source>zoom in for each action</source>
      <translation>放大可看到每个动作</translation>
    </message>
    <message>
      <source>zoom in to see each cell</source>
      <translation>放大可看到每一格</translation>
    </message>
    <message>
      <source>{agent} changes its epsilon, so the ε of its soft-optimum is unknown. Give its constructor an epsilon_min, or if ε decays to 0, declare 'optimum'.</source>
      <translation>{agent} 会改变自己的 epsilon，因此无法确定 soft-optimum 对应的 ε。请给构造函数加上 epsilon_min；如果 ε 衰减到 0，请声明 'optimum'。</translation>
    </message>
    <message>
      <source>{agent} converges to the best ε-greedy policy, so its constructor needs an argument named epsilon, with a default.</source>
      <translation>{agent} 收敛到最优 ε-贪心策略，因此其构造函数需要一个名为 epsilon 且带默认值的参数。</translation>
    </message>
    <message>
      <source>{agent} does not say what it converges to, so its values are not scored. Give the class a converges_to: 'optimum' (as for Q-learning), 'soft-optimum' (Sarsa) or 'policy' (TD(0)).</source>
      <translation>{agent} 没有声明它收敛到什么，因此不对其价值评分。请给这个类加上 converges_to：'optimum'（如 Q 学习）、'soft-optimum'（Sarsa）或 'policy'（TD(0)）。</translation>
    </message>
    <message>
      <source>{agent} does not say what it converges to, so its values are not scored. Write @gridstudio.rule(converges_to=...), with 'optimum' (as for Q-learning), 'soft-optimum' (Sarsa) or 'policy' (TD(0)).</source>
      <translation>{agent} 没有声明它收敛到什么，因此不对它的价值评分。请写 @gridstudio.rule(converges_to=...)，取值为 'optimum'（如 Q 学习）、'soft-optimum'（Sarsa）或 'policy'（TD(0)）。</translation>
    </message>
    <message>
      <source>{agent} must make a q or a values array in its constructor.</source>
      <translation>{agent} 必须在构造函数中创建 q 或 values 数组。</translation>
    </message>
    <message>
      <source>{agent} raised an exception.</source>
      <translation>{agent} 抛出了异常。</translation>
    </message>
    <message>
      <source>{agent}.act does not follow the policy that it is scored against. Choose that policy with the parameter 'policy', or have the constructor take 'policy' and draw actions with those chances.</source>
      <translation>{agent}.act 没有遵循用来评分的策略。请用参数 'policy' 选择它所遵循的策略，或让构造函数接收 'policy' 并按其中的概率抽取动作。</translation>
    </message>
    <message>
      <source>{agent}.act({state}) returned {value}. It must return one of: {actions}.</source>
      <translation>{agent}.act({state}) 返回了 {value}。它必须返回以下之一：{actions}。</translation>
    </message>
    <message>
      <source>{agent}.{attribute} must be an array of numbers of shape {shape}, or with the grid's rows and columns in place of the states. It is {found}.</source>
      <translation>{agent}.{attribute} 必须是形状为 {shape} 的数值数组（状态一维也可换成网格的行和列），实际却是 {found}。</translation>
    </message>
    <message>
      <source>{algorithm} draws numbers or breaks ties of its own as it learns, so other code can be right and still differ.</source>
      <translation>“{algorithm}”学习时会自行抽取随机数或打破并列，因此别的代码即使正确，结果也可能不同。</translation>
    </message>
    <message>
      <source>{algorithm} has no table '{name}'.</source>
      <translation>{algorithm} 没有名为“{name}”的表。</translation>
    </message>
    <message>
      <source>{algorithm} plans with the model and makes no moves. Choose one that learns.</source>
      <translation>“{algorithm}”用模型做规划，不会移动。请选择从经验中学习的算法。</translation>
    </message>
    <message>
      <source>{algorithm} struggles here</source>
      <translation>{algorithm} 在这里很吃力</translation>
    </message>
    <message>
      <source>{algorithm} values the start at {value:.9g}; the exact value is {exact:.9g}.</source>
      <translation>“{algorithm}”得到的起点价值为 {value:.9g}；精确值为 {exact:.9g}。</translation>
    </message>
    <message>
      <source>{algorithm}, as it was set</source>
      <translation>{algorithm}，原先的设置</translation>
    </message>
    <message>
      <source>{algorithm}, with {settings}</source>
      <translation>{algorithm}，{settings}</translation>
    </message>
    <message>
      <source>{arrow} was read as a one-way cell. If it is the agent, use --legend "{arrow}=start".</source>
      <translation>{arrow} 已按单向格读入。如果它是智能体，请使用 --legend "{arrow}=start"。</translation>
    </message>
    <message>
      <source>{axis}: {value}</source>
      <translation>{axis}：{value}</translation>
    </message>
    <message>
      <source>{call} has no argument '{name}'.</source>
      <translation>{call} 没有参数“{name}”。</translation>
    </message>
    <message>
      <source>{chance}% to {count:,} other outcomes</source>
      <translation>{chance}% 为其余 {count:,} 种结果</translation>
    </message>
    <message>
      <source>{chance}% to {state}, reward {reward}</source>
      <translation>{chance}% 到 {state}，奖励 {reward}</translation>
    </message>
    <message>
      <source>{chance}% to {state}, reward {reward}, the end</source>
      <translation>{chance}% 到 {state}，奖励 {reward}，结束</translation>
    </message>
    <message>
      <source>{colour} {kind}</source>
      <translation>{colour}{kind}</translation>
    </message>
    <message>
      <source>{count:,} episodes</source>
      <translation>{count:,} 个回合</translation>
    </message>
    <message>
      <source>{count:,} episodes a point.</source>
      <translation>每个点为 {count:,} 个回合。</translation>
    </message>
    <message>
      <source>{count:,} of its runs took an action that has no finite value, so it has no regret. With a gamma below 1, every value is finite.</source>
      <translation>它有 {count:,} 次运行采取了没有有限价值的动作，因此没有遗憾值。γ 小于 1 时，所有价值都是有限的。</translation>
    </message>
    <message>
      <source>{count:,} of its {total:,} episodes were cut short, by the step cap or by a change of the world.</source>
      <translation>{total:,} 个回合中有 {count:,} 个因步数上限或世界变化而被截断。</translation>
    </message>
    <message>
      <source>{count:,} settings diverge</source>
      <translation>{count:,} 种配置发散</translation>
    </message>
    <message>
      <source>{count:,} steps</source>
      <translation>{count:,} 步</translation>
    </message>
    <message>
      <source>{count:,} steps a point.</source>
      <translation>每个点为 {count:,} 步。</translation>
    </message>
    <message>
      <source>{count} choices</source>
      <translation>已选 {count} 项</translation>
    </message>
    <message>
      <source>{count} of the wrong answers are right for the numbers of {other}.</source>
      <translation>错误答案中有 {count} 个，按 {other} 的数值却是对的。</translation>
    </message>
    <message>
      <source>{count} of {trials} episodes began in state {state}, whose chance is {chance:.4g}</source>
      <translation>{trials} 个回合中有 {count} 个从状态 {state} 开始，而它的概率是 {chance:.4g}</translation>
    </message>
    <message>
      <source>{count} sweeps for each evaluation</source>
      <translation>每次评估扫描 {count} 遍</translation>
    </message>
    <message>
      <source>{cut:,} of its {count:,} episodes were cut short, at the cap of {cap:,} steps.</source>
      <translation>它的 {count:,} 个回合中，有 {cut:,} 个在 {cap:,} 步的上限处被截断。</translation>
    </message>
    <message>
      <source>{cut:,} of {count:,} episodes were cut short (truncated) before they ended. The step cap is {cap:,}.</source>
      <translation>{count:,} 个回合中有 {cut:,} 个在结束前被截断。步数上限为 {cap:,}。</translation>
    </message>
    <message>
      <source>{done:,} of {total:,} runs</source>
      <translation>已运行 {done:,}/{total:,} 次</translation>
    </message>
    <message>
      <source>{entry} is now {value}.</source>
      <translation>{entry} 现在是 {value}。</translation>
    </message>
    <message>
      <source>{entry} is now {value}. States whose estimates moved: {count:,}.</source>
      <translation>{entry} 现在是 {value}。估计值改变的状态数：{count:,}。</translation>
    </message>
    <message>
      <source>{file} has no @gridstudio.rule, and no class with act and learn methods.</source>
      <translation>{file} 中既没有 @gridstudio.rule，也没有带 act 和 learn 方法的类。</translation>
    </message>
    <message>
      <source>{first:,}–{last:,} of {count:,}</source>
      <translation>{first:,}–{last:,}，共 {count:,} 个</translation>
    </message>
    <message>
      <source>{folder} has no {name}. Give the folder that the assignment was written to.</source>
      <translation>{folder} 中没有 {name}。请给出布置作业时写入的文件夹。</translation>
    </message>
    <message>
      <source>{hits:,} of {grains:,} grains × {cells:,} cells = {area:,.2f} cells</source>
      <translation>{hits:,} 粒 ÷ {grains:,} 粒 × {cells:,} 格 = {area:,.2f} 格</translation>
    </message>
    <message>
      <source>{id} is listed twice, and counts once.</source>
      <translation>{id} 出现了两次，只计一次。</translation>
    </message>
    <message>
      <source>{kind}, going {direction}</source>
      <translation>{kind}，方向：{direction}</translation>
    </message>
    <message>
      <source>{kind}, weight {weight}</source>
      <translation>{kind}，权重 {weight}</translation>
    </message>
    <message>
      <source>{move} can pay {paid}. Add a 'reward' column to say which.</source>
      <translation>{move} 的奖励可能是 {paid}。请添加“reward”列加以说明。</translation>
    </message>
    <message>
      <source>{move} cannot lead to {logged}. It leads to {possible}.</source>
      <translation>{move} 不可能到达 {logged}，只能到达 {possible}。</translation>
    </message>
    <message>
      <source>{move} pays {paid} in this world, not {logged:.12g}.</source>
      <translation>在这个世界中，{move} 的奖励是 {paid}，而不是 {logged:.12g}。</translation>
    </message>
    <message>
      <source>{name} already exists. Replace it?</source>
      <translation>{name} 已存在。要替换吗？</translation>
    </message>
    <message>
      <source>{name} belongs to the world: give it to load.</source>
      <translation>{name} 属于世界：请传给 load。</translation>
    </message>
    <message>
      <source>{name} can be tuned for up to {limit:,} steps here.</source>
      <translation>在这里，{name} 最多可按 {limit:,} 步调参。</translation>
    </message>
    <message>
      <source>{name} cannot be '{value}'.</source>
      <translation>{name} 不能是“{value}”。</translation>
    </message>
    <message>
      <source>{name} cannot be as large as {value}.</source>
      <translation>{name} 不能大到 {value}。</translation>
    </message>
    <message>
      <source>{name} does not do what its table P says: {evidence}. The table's values would not be this environment's. To use the table all the same, call from_env(env, check=False).</source>
      <translation>{name} 的实际行为与其转移表 P 不符：{evidence}。由该表算出的价值不是这个环境的价值。若仍要使用该表，请调用 from_env(env, check=False)。</translation>
    </message>
    <message>
      <source>{name} has no initial_state_distrib, so its starts were estimated from {count:,} resets.</source>
      <translation>{name} 没有 initial_state_distrib，因此起点是根据 {count:,} 次重置估计的。</translation>
    </message>
    <message>
      <source>{name} has no optimal policy to find here: the world has no finite optimum, or the algorithm shows no greedy policy.</source>
      <translation>{name} 在这里找不到最优策略：这个世界没有有限的最优值，或该算法不提供贪心策略。</translation>
    </message>
    <message>
      <source>{name} has no table P of its transitions.</source>
      <translation>{name} 没有转移表 P。</translation>
    </message>
    <message>
      <source>{name} is a saved run, not a world. Open it, or go on with train.</source>
      <translation>{name} 是已保存的运行，不是世界。请打开它，或用 train 继续。</translation>
    </message>
    <message>
      <source>{name} is not UTF-8 text. Choose the encoding in which it reads rightly.</source>
      <translation>{name} 不是 UTF-8 文本。请选择能正确显示它的编码。</translation>
    </message>
    <message>
      <source>{name} is one run, and no experiment.</source>
      <translation>{name} 是单次运行，不是实验。</translation>
    </message>
    <message>
      <source>{name} is too long for a rule: over 1 MB.</source>
      <translation>{name} 超过 1 MB，作为规则太长了。</translation>
    </message>
    <message>
      <source>{name} learns from experience: use train, not solve.</source>
      <translation>{name} 从经验中学习：请用 train，而不是 solve。</translation>
    </message>
    <message>
      <source>{name} makes no sweeps.</source>
      <translation>{name} 不做扫描。</translation>
    </message>
    <message>
      <source>{name} must be a number, not '{value}'.</source>
      <translation>{name} 必须是数字，而不是“{value}”。</translation>
    </message>
    <message>
      <source>{name} must be a whole number, not {value}.</source>
      <translation>{name} 必须是整数，不能是 {value}。</translation>
    </message>
    <message>
      <source>{name} must be an array of numbers, with rows of equal length.</source>
      <translation>{name} 必须是各行等长的数值数组。</translation>
    </message>
    <message>
      <source>{name} must be at least {low:.12g}, not {value}.</source>
      <translation>{name} 至少为 {low:.12g}，不能是 {value}。</translation>
    </message>
    <message>
      <source>{name} must be from 1 to {most} sizes, as in 64x64.</source>
      <translation>{name} 必须是 1 到 {most} 个大小，例如 64x64。</translation>
    </message>
    <message>
      <source>{name} must be from {low:.12g} to {high:.12g}, not {value}.</source>
      <translation>{name} 必须在 {low:.12g} 到 {high:.12g} 之间，不能是 {value}。</translation>
    </message>
    <message>
      <source>{name} must be {wanted}, not {value}.</source>
      <translation>{name} 必须是{wanted}，而不是 {value}。</translation>
    </message>
    <message>
      <source>{name} must go from a smaller number to a larger one.</source>
      <translation>{name} 的下限必须小于上限。</translation>
    </message>
    <message>
      <source>{name} must list {count:,} different names.</source>
      <translation>{name} 必须列出 {count:,} 个不同的名称。</translation>
    </message>
    <message>
      <source>{name} needs at least one value.</source>
      <translation>{name} 至少需要一个值。</translation>
    </message>
    <message>
      <source>{name} needs two numbers: from, and to.</source>
      <translation>{name} 需要两个数：下限和上限。</translation>
    </message>
    <message>
      <source>{name} only predicts a given policy, so it cannot race to an optimal one.</source>
      <translation>{name} 只预测给定的策略，因此不能参加寻找最优策略的竞赛。</translation>
    </message>
    <message>
      <source>{name} plans without playing episodes.</source>
      <translation>{name} 只做规划，不运行回合。</translation>
    </message>
    <message>
      <source>{name} takes only {flags} and --language.</source>
      <translation>{name} 只接受 {flags} 和 --language。</translation>
    </message>
    <message>
      <source>{name} was moved or deleted. Save to write it again.</source>
      <translation>{name} 已被移动或删除。保存即可重新写入。</translation>
    </message>
    <message>
      <source>{name} was saved elsewhere. What you had typed here is under Your rules.</source>
      <translation>{name} 已在别处保存。你在这里输入的内容已存入“你的规则”。</translation>
    </message>
    <message>
      <source>{name} was your own agent, and files keep no code. Load it again, and train it with {settings}.</source>
      <translation>{name} 是你自己的智能体，而文件不保存代码。请重新加载它，并用 {settings} 训练。</translation>
    </message>
    <message>
      <source>{name}.converges_to is {value}. It must be one of: {choices}.</source>
      <translation>{name}.converges_to 是 {value}，但必须是以下之一：{choices}。</translation>
    </message>
    <message>
      <source>{name}: a sample of {count:,}</source>
      <translation>{name}：{count:,} 个中的抽样</translation>
    </message>
    <message>
      <source>{name}= must give an array, tensor or DataFrame of shape {shape}, or lists or a dict by state. It gave {found}.</source>
      <translation>{name}= 必须给出形状为 {shape} 的数组、张量或 DataFrame，或按状态排列的列表或字典。它给出的是 {found}。</translation>
    </message>
    <message>
      <source>{number:g} is no whole number from 0 to {most}.</source>
      <translation>{number:g} 不是 0 到 {most} 之间的整数。</translation>
    </message>
    <message>
      <source>{one}; {other}</source>
      <translation>{one}；{other}</translation>
    </message>
    <message>
      <source>{owner} has no setting '{name}'.</source>
      <translation>{owner}没有“{name}”这项设置。</translation>
    </message>
    <message>
      <source>{owner} has no {name}, so it is ignored.</source>
      <translation>{owner}没有 {name}，已忽略。</translation>
    </message>
    <message>
      <source>{own} picks the next action A* and {other} values it. The heatmap shows their mean.</source>
      <translation>{own} 选出下一个动作 A*，由 {other} 估值。热力图显示两者的均值。</translation>
    </message>
    <message>
      <source>{page} of {count}</source>
      <translation>{page} / {count}</translation>
    </message>
    <message>
      <source>{path} already exists, and has other numbers.</source>
      <translation>{path} 已存在，且其中的数据不同。</translation>
    </message>
    <message>
      <source>{path} already exists, and may be a world or a map.</source>
      <translation>{path} 已存在，而且可能是世界或地图。</translation>
    </message>
    <message>
      <source>{path} already exists.</source>
      <translation>{path} 已存在。</translation>
    </message>
    <message>
      <source>{path} cannot be recovered. {problem}</source>
      <translation>无法恢复 {path}。{problem}</translation>
    </message>
    <message>
      <source>{path} is an input here, and is never written over, not even with --overwrite. Write elsewhere.</source>
      <translation>{path} 是本次的输入，即使加上 --overwrite 也不会被覆盖。请写到别处。</translation>
    </message>
    <message>
      <source>{places} and {count:,} more</source>
      <translation>{places} 及另外 {count:,} 处</translation>
    </message>
    <message>
      <source>{place}: yours {yours}; exact {exact}.</source>
      <translation>{place}：你的值 {yours}；精确值 {exact}。</translation>
    </message>
    <message>
      <source>{problem} Your table is kept; it can run once this is mended.</source>
      <translation>{problem}表格已保留，改正后即可运行。</translation>
    </message>
    <message>
      <source>{question} is answered again in {where}, which counts.</source>
      <translation>{question} 在 {where} 又答了一次，以此为准。</translation>
    </message>
    <message>
      <source>{rate:,} backups/s</source>
      <translation>{rate:,} 次更新/秒</translation>
    </message>
    <message>
      <source>{rate:,} steps/s</source>
      <translation>{rate:,} 步/秒</translation>
    </message>
    <message>
      <source>{right} of {count} right</source>
      <translation>{count} 人中 {right} 人答对</translation>
    </message>
    <message>
      <source>{row} for state {state}</source>
      <translation>状态 {state} 对应的 {row}</translation>
    </message>
    <message>
      <source>{setting} (diverges)</source>
      <translation>{setting}（发散）</translation>
    </message>
    <message>
      <source>{setting}, by {parameter}</source>
      <translation>{setting}，随 {parameter}</translation>
    </message>
    <message>
      <source>{solved} of {seeds} fresh seeds learned in {steps:,} steps.</source>
      <translation>{seeds} 个新种子中有 {solved} 个在 {steps:,} 步内学会。</translation>
    </message>
    <message>
      <source>{solved} of {seeds} seeds learned in {steps:,} steps.</source>
      <translation>{seeds} 个种子中有 {solved} 个在 {steps:,} 步内学会。</translation>
    </message>
    <message>
      <source>{source} holds no answers.</source>
      <translation>{source} 中没有答案。</translation>
    </message>
    <message>
      <source>{source} is marked. The same is in: {others}.</source>
      <translation>已批改 {source}。内容相同的还有：{others}。</translation>
    </message>
    <message>
      <source>{source} is the file of {other} with the id changed. It is marked by the numbers of {student}.</source>
      <translation>{source} 是 {other} 的文件，只改了学号。已按 {student} 的数值批改。</translation>
    </message>
    <message>
      <source>{source}, line {line}</source>
      <translation>{source} 第 {line} 行</translation>
    </message>
    <message>
      <source>{state} has other actions on line {line}. Give its tied actions on one line.</source>
      <translation>{state} 在第 {line} 行另有动作。请把并列的动作写在同一行。</translation>
    </message>
    <message>
      <source>{state} is given twice.</source>
      <translation>{state} 出现了两次。</translation>
    </message>
    <message>
      <source>{state} {action} → {next_state}, as told; reward {reward}.</source>
      <translation>{state} {action} → {next_state}，按指令；奖励 {reward}。</translation>
    </message>
    <message>
      <source>{state} {action} → {next_state}, drawn from the behaviour; reward {reward}.</source>
      <translation>{state} {action} → {next_state}，按行为策略抽取；奖励 {reward}。</translation>
    </message>
    <message>
      <source>{state} {action} → {next_state}, drawn from the policy; reward {reward}.</source>
      <translation>{state} {action} → {next_state}，按策略抽样；奖励 {reward}。</translation>
    </message>
    <message>
      <source>{state} {action} → {next_state}, explored; reward {reward}.</source>
      <translation>{state} {action} → {next_state}，探索；奖励 {reward}。</translation>
    </message>
    <message>
      <source>{state} {action} → {next_state}, greedy; reward {reward}.</source>
      <translation>{state} {action} → {next_state}，贪心；奖励 {reward}。</translation>
    </message>
    <message>
      <source>{theirs} in place of {ours}</source>
      <translation>用 {theirs} 代替了 {ours}</translation>
    </message>
    <message>
      <source>{title}. {text}</source>
      <translation>{title}。{text}</translation>
    </message>
    <message>
      <source>{title}: files for {count:,} students.</source>
      <translation>{title}：{count:,} 名学生的文件。</translation>
    </message>
    <message>
      <source>{value} cannot be a state or an action, since it is not hashable. Use tuples, frozensets and frozen dataclasses.</source>
      <translation>{value} 不可哈希，不能作为状态或动作。请使用元组、frozenset 或冻结的 dataclass。</translation>
    </message>
    <message>
      <source>{value} is not on the axis '{axis}'.</source>
      <translation>{value} 不在坐标轴“{axis}”上。</translation>
    </message>
    <message>
      <source>{what} (not converged)</source>
      <translation>{what}（未收敛）</translation>
    </message>
    <message>
      <source>± one standard deviation</source>
      <translation>± 一个标准差</translation>
    </message>
    <message>
      <source>Σ of other traces</source>
      <translation>其他资格迹之和</translation>
    </message>
    <message>
      <source>Σ of {count:,} more</source>
      <translation>其余 {count:,} 项之和</translation>
    </message>
    <message>
      <source>Σδ adds up the batch's N(S) steps from S</source>
      <translation>Σδ 对批量中从 S 出发的 N(S) 步求和</translation>
    </message>
    <message>
      <source>α = 1/N(A) = 1/{count}, so Q is the sample average.</source>
      <translation>α = 1/N(A) = 1/{count}，所以 Q 就是样本均值。</translation>
    </message>
    <message>
      <source>α and γ have changed places.</source>
      <translation>α 和 γ 的位置互换了。</translation>
    </message>
    <message>
      <source>α falling as 1/n^0.6</source>
      <translation>α 按 1/n^0.6 递减</translation>
    </message>
    <message>
      <source>α falls so fast that the entries stop moving before they are right.</source>
      <translation>α 下降得太快，表项还没学对就不再变化。</translation>
    </message>
    <message>
      <source>α is too large for this noise</source>
      <translation>对这样的噪声，α 太大</translation>
    </message>
    <message>
      <source>α is too small</source>
      <translation>α 太小</translation>
    </message>
    <message>
      <source>α over time</source>
      <translation>α 的变化</translation>
    </message>
    <message>
      <source>γ hides a far goal</source>
      <translation>γ 遮住了远处的终点</translation>
    </message>
    <message>
      <source>γ is on the reward and not on the next value: the target is R + γ V.</source>
      <translation>γ 乘在了奖励上，而不是后继价值上：目标值应为 R + γ V。</translation>
    </message>
    <message>
      <source>γ was changed at step {step:,}.</source>
      <translation>γ 在第 {step:,} 步被改过。</translation>
    </message>
    <message>
      <source>δ = R + γ Q(S′,A′) − Q(S,A);  z ← γ λ z;  z(S,A) ← 1, or z(S,A) + 1;  Q(s,a) ← Q(s,a) + α δ z(s,a)</source>
      <translation>δ = R + γ Q(S′,A′) − Q(S,A);  z ← γ λ z;  z(S,A) ← 1，或 z(S,A) + 1;  Q(s,a) ← Q(s,a) + α δ z(s,a)</translation>
    </message>
    <message>
      <source>δ = R + γ V(S′) − V(S);  z ← γ λ z;  z(S) ← 1, or z(S) + 1;  V(s) ← V(s) + α δ z(s)</source>
      <translation>δ = R + γ V(S′) − V(S);  z ← γ λ z;  z(S) ← 1，或 z(S) + 1;  V(s) ← V(s) + α δ z(s)</translation>
    </message>
    <message>
      <source>δ = R + γ max Q(S′,a) − Q(S,A);  priority = |δ|;  Q(S,A) ← Q(S,A) + α δ</source>
      <translation>δ = R + γ max Q(S′,a) − Q(S,A);  优先级 = |δ|;  Q(S,A) ← Q(S,A) + α δ</translation>
    </message>
    <message>
      <source>δ = R + γ max Q(S′,a) − Q(S,A);  z ← γ λ z;  z(S,A) ← 1, or z(S,A) + 1;  Q(s,a) ← Q(s,a) + α δ z(s,a)</source>
      <translation>δ = R + γ max Q(S′,a) − Q(S,A);  z ← γ λ z;  z(S,A) ← 1，或 z(S,A) + 1;  Q(s,a) ← Q(s,a) + α δ z(s,a)</translation>
    </message>
    <message>
      <source>ε = {epsilon} is too small: it explores too little</source>
      <translation>ε = {epsilon} 太小：探索太少</translation>
    </message>
    <message>
      <source>ε over time</source>
      <translation>ε 的变化</translation>
    </message>
    <message>
      <source>ε-greedy</source>
      <translation>ε-贪心</translation>
    </message>
    <message>
      <source>ε-greedy sample averages</source>
      <translation>ε-贪心样本平均</translation>
    </message>
    <message>
      <source>π is the greedy policy</source>
      <translation>π 是贪心策略</translation>
    </message>
    <message>
      <source>σ = 1</source>
      <translation>σ = 1</translation>
    </message>
    <message>
      <source>σ is the usual size of δ</source>
      <translation>σ 是 δ 通常的大小</translation>
    </message>
    <message>
      <source>τ counts the steps since A was last taken at S</source>
      <translation>τ 是上次在 S 执行 A 以来的步数</translation>
    </message>
    <message>
      <source>“{state}” is terminal until it has an action. Drag its + to give it one.</source>
      <translation>“{state}”在有动作之前是终止状态。拖动它的 + 即可添加动作。</translation>
    </message>
    <message>
      <source>“{text}” in its text may mean a setting.</source>
      <translation>正文中的“{text}”可能指某项设置。</translation>
    </message>
    <message>
      <source>√loss</source>
      <translation>√损失</translation>
    </message>
  </context>
</TS>
