# key: [English, Chinese]
number: [Number, 学号]
name: [Name, 姓名]
total: [Total, 总分]
to_mark: [Still to mark, 待批改题数]
notes: [Notes, 备注]
file: [File, 文件]
saved: [Saved, 保存时间]
report: [Report, 报告]
question: [Question, 题目]
answer: [Answer, 作答]
out_of: [Out of, 满分]
mark: [Mark, 得分]
comment: [Comment, 评语]
key: [Key, 识别码]
right_answer: [Right answer, 参考答案]
part: ["{}, part {}", "{} 第 {} 问"]
about: ["{}: {}", "{}：{}"]

copy: ["{} holds the same work, which is counted once.", "{} 的内容与此相同，只计一次。"]
shared:
  - "The same student is named in {}, with other work. Each file has its own row: remove the wrong one."
  - "{} 也填了这名学生，但内容不同。每个文件各占一行，请核实后移走不该计分的文件。"
link: ["This is a link or a device, and was not opened.", 这是链接或设备文件，未打开。]
closed: ["The file cannot be opened: {}.", "文件无法打开：{}。"]

# What became of an answer
right: [Right., 正确。]
wrong: [Wrong., 错误。]
blank: [Not answered., 未作答。]
marked: [Marked by the teacher., 已由教师批改。]
unmarked:
  - "To be marked: fill in its row of marks.csv, and grade again."
  - 待批改：在 marks.csv 的相应行填写得分，再运行一次评分命令。
passed: [All tests pass., 全部测试通过。]
failed: [A test fails., 未通过测试。]
hidden:
  - The code passes the visible tests and fails a hidden one. It has a slip, or is hard-coded.
  - 通过了公开测试，但未通过隐藏测试：代码有错，或者把答案写死了。
time:
  - The code was stopped at the time limit. It may loop without end.
  - 运行超时，已被终止，可能有死循环。
flood:
  - The code printed a flood of output, and was stopped at the time limit.
  - 代码不停地输出，超时后已被终止。
memory: [The code ran out of memory., 代码耗尽了内存。]
crash: [The code crashed its Python., 代码使 Python 崩溃。]
missing:
  - A test fails, and the code imports a package that the page's Python lacks. The report names it.
  - 未通过测试，且代码导入了网页版 Python 没有的软件包，包名见报告。
passed_there:
  - No points, yet the notebook shows that the visible tests passed when it was last run. Look at it.
  - 未得分，但笔记本中保存的输出显示公开测试曾经通过，请打开核对。
edited:
  - "Given cells differ from the page's: {}. Only the new names in them count."
  - "题目所给的单元格与页面不一致：{}。评分时只采用其中新增的定义。"

# What the commands print
starting: ["Starting Python in Chromium, and trying the page's own solutions", 正在 Chromium 中启动 Python，并试运行页面自带的解答]
no_sandbox: ["Chromium runs without its process sandbox, which this account cannot use.", 当前账户无法使用 Chromium 的进程沙箱，本次运行未启用它。]
running: [Running the code, 正在运行代码]
unit: [" files", 份]
no_hidden: ["{} has no hidden tests: a hard-coded answer passes.", "{} 没有隐藏测试，把答案写死也能通过。"]
all_wrong: ["{}: none of the {} answers has points. Are the page's answer and tests right?", "{}：{} 份作答无一得分，请核对页面上的答案和测试。"]
graded: ["Graded {}, and could not read {}: {}", "已评 {} 份，另有 {} 份无法读取：{}"]
left: ["Written answers to mark: {}. Fill in {}, and run this again.", "还有 {} 份简答待批改。请填写 {}，再运行一次本命令。"]
not_read: ["{} is not read. Save it as marks.csv, in the format CSV UTF-8.", "不会读取 {}。请用“CSV UTF-8”格式把它另存为 marks.csv。"]
kept: ["grades.csv had been edited, and is kept as {}. Marks go in marks.csv.", "grades.csv 被改动过，已保留为 {}。简答的得分请填在 marks.csv 中。"]
stopped: [Stopped. The next run will go on from here., 已停止。下次运行会从这里继续。]
source_written: ["Wrote {}, which holds the answers", "已生成 {}，其中含有答案"]
filed_as: ["It is filed under {}.", "已归入 {}。"]
filed: ["Filed {} of {} under {}", "共 {1} 份，其中 {0} 份已放入 {2}"]

# Why they stop
zipped: ["{} is not a folder. Unzip it first.", "{} 不是文件夹，请先解压。"]
no_folder: ["{} is not a folder. Name the folder of notebooks.", "{} 不是文件夹。请指定存放作业的文件夹。"]
no_files: ["{} holds no files.", "{} 中没有文件。"]
out_in_folder: [The results cannot go inside the folder of notebooks., 评分结果不能放在存放作业的文件夹里。]
out_in_docs: ["The results cannot go inside docs, from which the site is made.", 评分结果不能放在 docs 里，网站是由它生成的。]
course_inside: ["The course holds the answers, so it cannot go inside {}.", "课程文件夹含有答案，不能放在 {} 里。"]
source_differs: ["{} differs from the page. Delete it to have it written anew.", "{} 与页面不一致。删除它即可重新生成。"]
no_npm: ["Grading needs packages from npm, but {}.", "评分需要用 npm 安装软件包，但未能安装：{}。"]
halted: ["Grading cannot go on: {}.", "评分无法继续：{}。"]
locked: ["Grading cannot go on: {}. If a spreadsheet has it open, close it.", "评分无法继续：{}。如果它正在电子表格软件中打开，请先关闭。"]
never_asked:
  - "{}: the hidden tests use {!r}, which only a solution defines, so no student could pass. Define it in the hidden cell."
  - "{}：隐藏测试用到了 {}，而它只在解答中定义，学生不可能通过。请在隐藏单元中定义它。"
solution_fails: ["in the grader, the solution does not pass. {}", "在评分程序中，你的解答没有通过。{}"]
stub_passes: ["in the grader, the stub passes.", 在评分程序中，待补全的代码原样就能通过。]
not_graded:
  - There, tests see only what an answer returns, raises, prints or does to its arguments. Nothing was graded.
  - 评分时，测试只能看到作答代码的返回值、异常、输出及其对参数的修改。本次未评任何作业。
no_csv: ["{} cannot be read as CSV: {}.", "{} 无法按 CSV 读取：{}。"]
in_row: ["{}, row {}: {}. Mend it, and grade again.", "{} 第 {} 行：{}。请改正后重新评分。"]
out_of_range: ["the mark {:g} is not between 0 and {:g}", "得分 {:g} 不在 0 到 {:g} 之间"]
no_column: ["there must be one column {!r}", "必须恰有一列“{}”"]
two_marks: ["row {} marks this answer differently", "第 {} 行给这份作答打了不同的分"]
no_mark: ["the mark {!r} is not a number", "得分“{}”不是一个数"]
no_key: ["this mark has no key, which says whose it is", 这个得分没有识别码，无法知道是谁的]
