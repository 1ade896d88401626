//! Playing the npm package in Chromium, Firefox and WebKit, each with a new profile.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::reference;
use crate::process::{command, output};
use crate::report::NotRun;
use crate::{files, js, system};

/// Gets a browser, and gives the words that open a page in it with its profile in this folder.
type Launch = fn(&Path) -> Result<Vec<OsString>>;

pub fn test(launch: Launch) -> Result<String> {
    let profile = files::empty_folder(reference::place("profile"))?;
    let words = on_linux().and_then(|()| launch(&profile)).context(NotRun)?;
    js::build()?;
    let mut player = js::node("xtask/tools/browser.js");
    player.args(words).env("HOME", &profile);
    Ok(format!("passed: the npm package gives {}", reference::check("the browser", &mut player)?))
}

fn on_linux() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this needs Linux");
    Ok(())
}

pub fn chromium(profile: &Path) -> Result<Vec<OsString>> {
    let mut words = vec![system::require_chromium()?.into()];
    words.extend(split("--headless --disable-gpu --no-first-run --disable-background-networking"));
    words.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1".into());
    // Without a port to be driven through, it would leave as soon as the page has loaded.
    words.push("--remote-debugging-port=0".into());
    words.push(format!("--user-data-dir={}", profile.display()).into());
    if system::is_root() {
        words.push("--no-sandbox".into());
    }
    Ok(words)
}

pub fn firefox(profile: &Path) -> Result<Vec<OsString>> {
    system::require("firefox-esr", &["firefox-esr"])?;
    files::write(&profile.join("user.js"), "user_pref(\"network.dns.disabled\", true);\n")?;
    Ok(split("firefox-esr --headless --no-remote --profile").chain([profile.into()]).collect())
}

/// WebKitGTK's own small browser, which needs a display.
pub fn webkit(_profile: &Path) -> Result<Vec<OsString>> {
    system::require("xvfb-run WebKitWebDriver", &["webkit2gtk-driver", "xvfb", "xauth"])?;
    let found = output(&mut command("find", "/usr/lib /usr/libexec -maxdepth 3 -name MiniBrowser"));
    let program =
        found.as_deref().and_then(|paths| paths.lines().next()).context("cannot find MiniBrowser")?;
    Ok(split("xvfb-run --auto-servernum").chain([program.into()]).collect())
}

fn split(words: &str) -> impl Iterator<Item = OsString> {
    words.split(' ').map(OsString::from)
}
