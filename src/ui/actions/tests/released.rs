//! The keys and words that have been released, which must keep their meanings.

use super::*;
use crate::ui::actions::{Action, Key};

/// Checks a list such as `undo u: Undo, redo: Redo`, where `find` looks up a word or a key.
#[track_caller]
fn check(list: &str, find: impl Fn(&str) -> Option<Action>) {
    for entry in list.split(", ") {
        let (inputs, expected) = entry.rsplit_once(": ").unwrap();
        for input in inputs.split_whitespace() {
            assert_eq!(format!("{:?}", find(input)), format!("Some({expected})"), "{input}");
        }
    }
}

#[track_caller]
fn words(scopes: &[Scope], list: &str) {
    check(list, |word| Action::for_word(word, scopes));
}

#[track_caller]
fn keys(scopes: &[Scope], list: &str) {
    let key = |name: &str| match name {
        "Enter" => Key::Enter,
        "Tab" => Key::Tab,
        "Delete" => Key::Delete,
        _ => Key::Char(name.parse().unwrap()),
    };
    check(list, |name| Action::for_key(key(name), scopes));
}

#[test]
fn the_words_of_a_game() {
    for scopes in [PLAIN_GAME, BUSY_GAME] {
        words(
            scopes,
            "undo u 悔棋: Undo, redo r 重做: Redo, resign 认输: Resign, \
             draw 提和 求和 和棋: OfferDraw, yes y 同意 是: Yes, no n 拒绝 否: No, \
             pass 停一手 停着: Pass, swap 交换: Swap, stay 不换 不交换: Stay, \
             add 再摆两子 加两子: AddStones, offer 打点 十打: OfferTen, \
             black x 黑 执黑: TakeBlack, white o 白 执白: TakeWhite, hint t 提示: Hint, \
             review 复盘: Review, rematch 再来一局 再来: Rematch, adjourn 封盘: Adjourn, \
             resume 续弈 继续: ResumeAdjourned, say 说: Say",
        );
    }
    words(
        PLAIN_MENU,
        "play: Play, resume 继续: ResumeSaved, review 复盘: Review, undo u 悔棋: Undo",
    );
    for scopes in PLAIN_MODE {
        words(scopes, "board 棋盘: Board, help ? 帮助: Help, quit q exit 退出: Quit");
    }
}

#[test]
fn the_words_of_puzzles_and_other_screens() {
    words(
        PLAIN_PUZZLE,
        "hint t 提示: Hint, next 下一题: NextPuzzle, threat 威胁: ShowThreat, \
         solution 答案: Solution",
    );
    words(PUZZLE, "undo u 悔棋: RestartPuzzle, hint t 提示: Hint");
    words(COURSE, "undo u 悔棋: PreviousStep, hint t 提示: Hint");
    for scopes in [REPLAY, ANALYSIS] {
        words(scopes, "undo u 悔棋: Undo, redo r 重做: Redo, hint t 提示: Hint, review: Review");
    }
}

#[test]
fn the_words_of_a_study() {
    words(
        &STUDY_WORDS,
        "next 前进: StepForward, back 后退: StepBack, start 开头: GoToStart, end 结尾: GoToEnd, \
         go 跳到: GoToMove, main 主线: MainLine, branch 分支: NextBranch, fork 分叉: NextFork, \
         pass 停一手: Pass, name 命名: NameStudy, promote 提升: Promote, delete 删除: DeleteMove, \
         comment 注释: Comment, label 标签: Label, mark 标记: Mark, undo u 悔棋 撤销: Undo, \
         redo r 重做: Redo, fours vcf 冲四: WinByFours, threats vct 追胜: WinByThreats, \
         defend 防守: Defences, best hint 分析 提示: StudyAnalysis, explore 统计: Explore, \
         edit 摆棋: EditPosition, play 对弈: PlayOn, moves 着法: CopyMoves, \
         position 局面: CopyPosition, export 导出: Export, games 对局: Games, \
         studies 研究: Studies, open 打开: Open",
    );
    words(
        &EDITOR_WORDS,
        "undo u 悔棋 撤销: Undo, redo r 重做: Redo, x black 黑: PutBlack, o white 白: PutWhite, \
         remove 移除: RemoveStones, turn 轮到: SetTurn, clear 清空: Clear, rotate 旋转: Rotate, \
         mirror 镜像: Mirror, shift 平移: Shift, done 完成: FinishEditing, cancel 取消: CancelEditing",
    );
}

/// Under gravity a letter names a column, unless it is a word. So no other single letter may become
/// a word.
#[test]
fn the_letters_that_are_words() {
    let letters = |scopes: &[Scope]| -> String {
        ('a'..='z').filter(|it| Action::for_word(&it.to_string(), scopes).is_some()).collect()
    };
    assert_eq!(letters(&[&[Question, Friend, Plain], GAME].concat()), "nqrtuy");
    assert_eq!(letters(&[&[StudyScreen, FullScreen], &STUDY_WORDS[..]].concat()), "qru");
}

#[test]
fn the_keys_of_the_game_screen() {
    keys(
        GAME,
        ":: Prompt, x: Resign, =: OfferDraw, _: Pass, Tab: Menu, n: NewGame, +: Harder, \
         -: Easier, w: Warnings, u: Undo, r: Redo, m: MoveNow, t: Hint, a: Analysis, v: Review, \
         p: Puzzles, z: Study, #: Numbers, c: Course, i: Insights, g: Games, s: Settings, \
         o: Open, e: Export, (: Host, ): Join, ?: Help, q: Quit",
    );
    keys(&[&[Question], GAME].concat(), "y: Yes, n: No");
    keys(&[&[Finished], GAME].concat(), "Enter: Rematch");
    keys(&[&[Friend], GAME].concat(), "': Say, }: Adjourn, n: Leave");
    keys(&[&[Adjourned, Friend], GAME].concat(), "Enter }: ResumeAdjourned");
}

#[test]
fn the_keys_of_the_other_screens() {
    keys(REPLAY, "u: Undo, r: Redo, m: MoveNow, n: NewGame, t: Hint, e: Export, :: Prompt");
    keys(ANALYSIS, "u: Undo, r: Redo, Tab: NextLine, t: Hint, :: Prompt");
    keys(
        REVIEW,
        "1: FirstLesson, 2: SecondLesson, 3: ThirdLesson, m Tab: NextMistake, b t: BetterLine, \
         Enter: Retry, a: Analysis, e: Export, u: Undo, r: Redo, v: Review",
    );
    keys(
        PUZZLE,
        "t: Hint, v: Solution, a: Analysis, u: RestartPuzzle, n: NextPuzzle, w: ShowThreat, \
         Tab: ChoosePuzzles, :: Prompt",
    );
    keys(COURSE, "t: Hint, n: NextStep, u: PreviousStep, :: Prompt");
    keys(INSIGHTS, "Enter: Practise, m: ToggleReviewing");
    keys(
        SAVED_LIST,
        "Enter: Replay, r: ResumeSaved, v: Review, e: Export, z: Study, d Delete: DeleteSaved, \
         /: Search, &: Import, Tab: OtherList",
    );
    keys(FILE_LIST, "&: Import");
    keys(LOBBY, "Enter: CopyLine, :: SetName, r: ResumeSaved, n: NewGame");
    keys(JOINING, "Enter ): TypeInvitation, :: SetName");
}

#[test]
fn the_keys_of_a_study() {
    keys(
        STUDY,
        ",: StepBack, .: StepForward, [: PreviousBranch, ]: NextBranch, <: PreviousFork, \
         >: NextFork, _: Pass, ^: Promote, d Delete: DeleteMove, ;: Comment, \": ReadComment, \
         @: Label, *: Mark, u: Undo, r: Redo, #: StudyNumbers, a: StudyAnalysis, t: PlayBest, \
         f: WinByFours, !: ForcedWin, w: Defences, %: Explore, $: EditPosition, n: PlayOn, \
         m: ComputerPlaysOn, e: Export, g: Studies, o: Open, Tab: Menu, :: Prompt",
    );
    keys(
        EDITOR,
        "d Delete: RemoveStones, Tab: SetTurn, \\: Rotate, |: Mirror, ~: Shift, 0: Clear, \
         u: Undo, r: Redo, $: FinishEditing, :: Prompt",
    );
}
