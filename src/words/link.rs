//! Why a share link was not made or not opened.

use super::Language;
use crate::files::link::{LinkError, MOST_CHARACTERS};
use crate::tr;

impl LinkError {
    pub fn words(&self, language: Language) -> String {
        match self {
            LinkError::TooMuch => tr!(
                language,
                "This is too much for a link, which holds {MOST_CHARACTERS} characters. Leave the readings out and send the file with the link, or send a saved project.",
                "内容太多，链接最多只能容纳 {MOST_CHARACTERS} 个字符。请不要附带测值，把文件与链接一并发送，或发送保存的工程文件。"
            ),
            LinkError::Oversized => tr!(
                language,
                "This link holds more than Plumbline ever puts in one, so it was not opened. Ask the sender for a new link, or for the file.",
                "此链接的内容超出了 Plumbline 的上限，未予打开。请向发送者索取新的链接或原始文件。"
            ),
            LinkError::Newer => tr!(
                language,
                "This link was made by a newer version of Plumbline. Update this page, then open the link again.",
                "此链接由较新版本的 Plumbline 生成。请更新本页面后重新打开链接。"
            ),
            LinkError::Damaged => tr!(
                language,
                "This link is damaged, so it was not opened. Mail and chat programs sometimes cut a long link: copy all of it, or ask for it again in a text file.",
                "此链接已损坏，未予打开。邮件和聊天软件有时会截断长链接：请完整复制，或请对方放在文本文件中重新发送。"
            ),
            LinkError::BadReadings => tr!(
                language,
                "The readings in this link are out of order or incomplete, so it was not opened. Ask the sender for the file.",
                "此链接中的测值顺序错乱或不完整，未予打开。请向发送者索取原始文件。"
            ),
            LinkError::BadSettings(cause) => {
                let cause = cause.as_ref().map_or(String::new(), |cause| cause.words(language));
                let text = tr!(
                    language,
                    "A setting is outside its limits, so this link cannot be used. {cause}",
                    "有设置超出了允许范围，此链接无法使用。{cause}"
                );
                text.trim_end().into()
            }
        }
    }
}
