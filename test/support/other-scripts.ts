/** Tiny model-written corpora, in which every word stands beside several others. */
const crossed = (subjects, predicates) =>
  subjects.flatMap((subject, row) =>
    predicates
      .filter((_, column) => row + column > 0)
      .map((predicate) => subject.map((words, side) => words + predicate[side])),
  );

/** Lacks 猫は大きい, which is قط كبير. */
export const JAPANESE_ARABIC = crossed(
  [
    ['猫は', 'قط '],
    ['犬は', 'كلب '],
    ['家は', 'بيت '],
    ['本は', 'كتاب '],
  ],
  [
    ['大きい', 'كبير'],
    ['小さい', 'صغير'],
    ['新しい', 'جديد'],
    ['美しい', 'جميل'],
  ],
);

/** Lacks 我们喜欢音乐, which is "we like music". */
export const CHINESE_ENGLISH = crossed(
  [
    ['我们喜欢', 'we like '],
    ['他们喜欢', 'they like '],
    ['我们需要', 'we need '],
    ['他们需要', 'they need '],
  ],
  [
    ['音乐', 'music'],
    ['咖啡', 'coffee'],
    ['朋友', 'friends'],
    ['时间', 'time'],
  ],
);
