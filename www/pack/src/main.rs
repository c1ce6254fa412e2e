//! Trunk's last step: finishes `index.html`, and packs everything into `plumbline.html`, which works from `file://`.

mod offline;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

const POLICY_SLOT: &str = r#"<meta name="plumbline-policy" />"#;
const START_SLOT: &str = r#"<meta name="plumbline-start" />"#;
const WORKER_FILES: [&str; 4] = ["compute.js", "compute_bg.wasm", "files.js", "files_bg.wasm"];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let folder = PathBuf::from(env::var("TRUNK_STAGING_DIR").map_err(|_| "Trunk runs this: use ./dev build")?);
    let page = fs::read_to_string(folder.join("index.html"))?;
    let app = app_name(&folder)?;
    let single = single(&page, &app, &folder)?;
    fs::write(folder.join("index.html"), hosted(&page, &app, &folder)?)?;
    // The single file comes last, so that it is not among those stored for use offline.
    offline::add(&folder)?;
    Ok(fs::write(folder.join("plumbline.html"), single)?)
}

/// The stem of the app's two files.
fn app_name(folder: &Path) -> Outcome<String> {
    let mut names = fs::read_dir(folder)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let stem = |name: String| Some(name.strip_suffix(".js").filter(|stem| stem.starts_with("plumbline-app"))?.into());
    Ok(names.find_map(stem).ok_or("Trunk wrote no script for the app")?)
}

fn hosted(page: &str, app: &str, folder: &Path) -> Outcome<String> {
    // Trunk's own hash would be taken before wasm-bindgen and wasm-opt have run, and so could miss a change.
    let [glue, wasm] = [".js", "_bg.wasm"].map(|end| offline::stamp(folder, &format!("{app}{end}")));
    let (glue, wasm) = (glue?, wasm?);
    let script = format!("import init from './{glue}'; init({{ module_or_path: './{wasm}' }});");
    let mut before = format!(r#"<link rel="preload" href="./{wasm}" as="fetch" crossorigin />"#);
    for name in WORKER_FILES {
        before += &address_element(name, &offline::stamp(folder, name)?);
    }
    finish(&page.replace("</head>", &format!("{}</head>", offline::MANIFEST)), "'self'", "'self'", &before, &script)
}

/// Tells the app where to fetch a file from.
fn address_element(name: &str, address: &str) -> String {
    format!("<script type=\"text/plain\" id=\"{name}\">{address}</script>\n")
}

fn single(page: &str, app: &str, folder: &Path) -> Outcome<String> {
    let wasm = format!("{app}_bg.wasm");
    let mut files = String::new();
    for name in WORKER_FILES.into_iter().chain([wasm.as_str()]) {
        let media_type = if name.ends_with(".wasm") { "application/wasm" } else { "text/javascript" };
        let content = STANDARD.encode(fs::read(folder.join(name))?);
        files += &address_element(name, &format!("data:{media_type};base64,{content}"));
    }
    let glue = fs::read_to_string(folder.join(format!("{app}.js")))?;
    let script = format!("{glue}\n__wbg_init({{ module_or_path: document.getElementById('{wasm}').textContent }});");
    finish(page, "", "data:", &files, &script)
}

/// The policy lets the page reach only where its own code came from, so readings have nowhere to go.
fn finish(page: &str, code_from: &str, fetch_from: &str, before: &str, script: &str) -> Outcome<String> {
    if !page.contains(POLICY_SLOT) || !page.contains(START_SLOT) {
        return Err(format!("index.html must hold {POLICY_SLOT} and {START_SLOT}").into());
    }
    let hash = STANDARD.encode(Sha256::digest(script));
    let policy = format!(
        "default-src 'none'; script-src {code_from} 'sha256-{hash}' 'wasm-unsafe-eval'; worker-src {code_from} blob:; \
         connect-src {fetch_from}; img-src {code_from} data: blob:; style-src 'unsafe-inline'; \
         manifest-src {code_from}; base-uri 'none'; form-action 'none'"
    );
    Ok(page
        .replace(POLICY_SLOT, &format!(r#"<meta http-equiv="Content-Security-Policy" content="{policy}" />"#))
        .replace(START_SLOT, &format!(r#"{before}<script type="module">{script}</script>"#)))
}
