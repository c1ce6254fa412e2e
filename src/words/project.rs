//! Why a project file cannot be opened or written.

use super::Language;
use crate::files::project::{EXTENSION, MOST_BYTES, MOST_UNPACKED_BYTES, ProjectError, VERSION};
use crate::tr;

impl ProjectError {
    pub fn words(&self, language: Language) -> String {
        match self {
            ProjectError::NotAProject => tr!(
                language,
                "This is not a Plumbline project, or its start is damaged. Choose a .{EXTENSION} file that Plumbline saved.",
                "这不是 Plumbline 工程文件，或文件开头已损坏。请选择由 Plumbline 保存的 .{EXTENSION} 文件。"
            ),
            ProjectError::Newer { version, release } => {
                let release: String = release.chars().take(20).collect();
                tr!(
                    language,
                    "This project was saved by a newer Plumbline ({release}, format {version}; this one reads up to format {VERSION}). Update Plumbline to open it.",
                    "此工程由较新的 Plumbline 保存（{release}，格式 {version}；当前版本最高支持格式 {VERSION}）。请更新 Plumbline 后再打开。"
                )
            }
            ProjectError::Damaged => tr!(
                language,
                "This project is damaged or cut short, so none of it was opened. Copy or download it again, or open an earlier copy.",
                "此工程文件已损坏或不完整，因此未打开任何内容。请重新复制或下载，或打开较早的副本。"
            ),
            ProjectError::TooLarge => {
                let (packed, unpacked) = (MOST_BYTES / 1_000_000, MOST_UNPACKED_BYTES / 1_000_000);
                tr!(
                    language,
                    "A project may take {packed} MB, or {unpacked} MB unpacked, and this one is larger. Split the sensors between several projects.",
                    "工程文件不能超过 {packed} MB（解压后 {unpacked} MB），此工程超出了上限。请将测点分到几个工程中。"
                )
            }
        }
    }
}
