//! The tutorial's lessons. From the second on, the motions taught so far are enough for par.

use super::board::Board;

pub struct Lesson {
    pub title: &'static str,
    /// Up to 52 characters each. Keys stand between backticks.
    pub text: [&'static str; 2],
    rows: &'static [&'static str],
}

impl Lesson {
    pub fn board(&self) -> Board {
        Board::parse(self.rows).expect("a lesson's maze is well drawn")
    }
}

#[rustfmt::skip]
pub const LESSONS: [Lesson; 5] = [
    Lesson {
        title: "Steps",
        text: ["`h` steps left, `j` down, `k` up and `l` right.",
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
    Lesson {
        title: "Counts",
        text: ["A count repeats a step: `6l` goes six to the right.",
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
    Lesson {
        title: "Slides",
        text: ["`$` slides right to the wall, in one keystroke.",
               "`0` and `^` slide left."],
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
    Lesson {
        title: "Top and bottom",
        text: ["`G` slides down to the wall, and `gg` up.",
               "With `0` and `$`, any corner is a key or two away."],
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
    Lesson {
        title: "Repeat",
        text: ["`.` repeats the last motion, with its count.",
               "Forks are six apart: `6l` to one, `.` to the next."],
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
