//! The tutorial's lessons. From the second on, the motions taught so far are enough for par.

use super::board::MazeBoard;

pub struct MazeLesson {
    pub title: &'static str,
    /// Up to 52 characters each. Keys stand between backticks, under their actions' names.
    pub text: [&'static str; 2],
    rows: &'static [&'static str],
}

impl MazeLesson {
    pub fn board(&self) -> MazeBoard {
        MazeBoard::parse(self.rows).expect("a lesson's maze is well drawn")
    }
}

#[rustfmt::skip]
pub const LESSONS: [MazeLesson; 5] = [
    MazeLesson {
        title: "Steps",
        text: ["`{left}` steps left, `{down}` down, `{up}` up and `{right}` right.",
               "Fetch the key, then leave. Never mind par for now."],
        rows: &[
            "###############",
            "#@      #     #",
            "####### # ### #",
            "#K    # # #   #",
            "##### # # # ###",
            "#         #   E",
            "###############",
        ],
    },
    MazeLesson {
        title: "Counts",
        text: ["A count repeats a step: `6{right}` goes six to the right.",
               "The numbers at the edges say how far things are."],
        rows: &[
            "#######################",
            "#@        ##### ###E###",
            "####### #####         #",
            "####### ####### #######",
            "####### ####### #######",
            "#          K          #",
            "####### ####### #######",
            "####### ####### #######",
            "#######################",
        ],
    },
    MazeLesson {
        title: "Slides",
        text: ["`{slide-right}` slides right to the wall, in one keystroke.",
               "`0` and `{slide-left}` slide left."],
        rows: &[
            "#######################",
            "#@                    #",
            "##################### #",
            "###                   #",
            "### ################# #",
            "###        K        ###",
            "### ############### ###",
            "#####               ###",
            "#####E############# ###",
            "#######################",
        ],
    },
    MazeLesson {
        title: "Top and bottom",
        text: ["`{slide-down}` slides down to the wall, and `{slide-up}{slide-up}` up.",
               "With `0` and `{slide-right}`, any corner is a key or two away."],
        rows: &[
            "###################",
            "#@#     #     #   #",
            "# # ### # ### # # #",
            "# # # # # # # # # #",
            "# # # # # # # # # #",
            "# # # # # # # # # #",
            "# # # # # # # # # #",
            "# # #K# # # # # # #",
            "# # # # # # # # # #",
            "#   #     #     # E",
            "###################",
        ],
    },
    MazeLesson {
        title: "Repeat",
        text: ["`{repeat}` repeats the last motion, with its count.",
               "Forks are six apart: `6{right}` to one, `{repeat}` to the next."],
        rows: &[
            "#######################",
            "#@                    #",
            "####### ##### ##### ###",
            "####### ##### ##### ###",
            "####### ##### ##### ###",
            "############# #########",
            "####### #####K##### ###",
            "####### ##### ##### ###",
            "#                     #",
            "# ##### ###############",
            "#E#####################",
        ],
    },
];
