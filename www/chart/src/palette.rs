//! Colours by meaning. The series colours follow Okabe and Ito's set, which colour-blind readers can tell apart.

pub type Rgb = (u8, u8, u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// What was measured.
    Reading,
    /// What the model says.
    Accent,
    /// Baselines and context.
    Muted,
    Watch,
    Alarm,
    /// One of several things that are compared.
    Nth(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub(crate) paper: Rgb,
    pub(crate) grid: Rgb,
    pub(crate) label: Rgb,
    reading: Rgb,
    muted: Rgb,
    watch: Rgb,
    alarm: Rgb,
    /// The first is the accent.
    series: [Rgb; 8],
}

impl Palette {
    pub const LIGHT: Palette = Palette {
        paper: (255, 255, 255),
        grid: (233, 236, 240),
        label: (84, 95, 110),
        reading: (27, 36, 48),
        muted: (125, 136, 150),
        watch: (190, 120, 0),
        alarm: (196, 58, 24),
        series: [
            (0, 104, 184),
            (213, 94, 0),
            (0, 142, 104),
            (190, 96, 150),
            (190, 135, 0),
            (58, 158, 214),
            (110, 80, 190),
            (120, 90, 60),
        ],
    };

    pub const DARK: Palette = Palette {
        paper: (23, 29, 38),
        grid: (41, 50, 62),
        label: (160, 172, 187),
        reading: (226, 232, 240),
        muted: (128, 141, 158),
        watch: (240, 180, 70),
        alarm: (255, 130, 105),
        series: [
            (96, 178, 255),
            (255, 146, 70),
            (60, 200, 160),
            (228, 146, 192),
            (236, 216, 84),
            (86, 196, 230),
            (175, 150, 255),
            (200, 165, 130),
        ],
    };

    pub fn colour(&self, ink: Ink) -> Rgb {
        match ink {
            Ink::Reading => self.reading,
            Ink::Accent => self.series[0],
            Ink::Muted => self.muted,
            Ink::Watch => self.watch,
            Ink::Alarm => self.alarm,
            Ink::Nth(index) => self.series[index % self.series.len()],
        }
    }
}
