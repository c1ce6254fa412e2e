//! What the hosted page needs to be installed and to work offline.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use crate::Outcome;

pub const MANIFEST: &str = r#"<link rel="manifest" href="manifest.webmanifest" />"#;
const SERVICE_WORKER: &str = include_str!("../../offline/sw.js");
const FIXED_FILES: [(&str, &[u8]); 3] = [
    ("manifest.webmanifest", include_bytes!("../../offline/manifest.webmanifest")),
    ("icon-192.png", include_bytes!("../../offline/icon-192.png")),
    ("icon-512.png", include_bytes!("../../offline/icon-512.png")),
];

/// Puts a hash of a file's content into its name, and gives the new name.
pub fn stamp(folder: &Path, name: &str) -> Outcome<String> {
    let stamped = name.replacen('.', &format!("-{}.", short_hash(&fs::read(folder.join(name))?)), 1);
    fs::rename(folder.join(name), folder.join(&stamped))?;
    Ok(stamped)
}

/// Adds the manifest, the icons and a service worker that stores every file now in the folder.
pub fn add(folder: &Path) -> Outcome<()> {
    FIXED_FILES.iter().try_for_each(|(name, content)| fs::write(folder.join(name), content))?;
    let mut hashes = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            let name = entry.file_name().to_string_lossy().replace("index.html", "./");
            hashes.insert(name, format!("sha256-{}", STANDARD.encode(Sha256::digest(fs::read(entry.path())?))));
        }
    }
    // A map of plain names prints as JSON.
    let files = format!("{hashes:?}");
    let release = format!(r#"const RELEASE = {{"version": "{}", "files": {files}}};"#, short_hash(files.as_bytes()));
    Ok(fs::write(folder.join("sw.js"), format!("{release}\n{SERVICE_WORKER}"))?)
}

fn short_hash(content: &[u8]) -> String {
    Sha256::digest(content)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
