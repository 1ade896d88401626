//! The real window on a virtual display, and what happens where there can be none.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::program::{Printed, Sandbox};

fn assert_plays_by_script(sandbox: &Sandbox, command: &mut Command, reason: &str) {
    let run = Printed::by_success(command.output().unwrap());
    assert!(run.err.contains("Cannot open a window") && run.err.contains(reason), "{}", run.err);
    assert_eq!(run.number("frames"), 300.0);
    assert!(run.out.contains("hitkit-shooter.png"), "{}", run.out);
    assert!(sandbox.read("hitkit-shooter.png").starts_with(b"\x89PNG"));
}

#[test]
fn with_no_display_the_plain_command_plays_by_script() {
    let sandbox = Sandbox::new();
    assert_plays_by_script(&sandbox, &mut sandbox.command(""), "there is no display");
}

#[test]
fn a_display_that_cannot_be_opened_is_no_crash() {
    // The reason is the display's name, or a library on a machine without X.
    let sandbox = Sandbox::new();
    assert_plays_by_script(&sandbox, sandbox.command("").env("DISPLAY", "no such display"), "cannot be");
}

#[test]
fn a_library_that_cannot_be_loaded_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/libX11.so", b"");
    sandbox.write("lib/libX11.so.6", b"");
    let mut command = sandbox.command("");
    command.env("DISPLAY", "no such display").env("LD_LIBRARY_PATH", sandbox.path("lib"));
    assert_plays_by_script(&sandbox, &mut command, "the library libX11.so");
}

/// An X server of the test's own, which ends with it.
struct VirtualDisplay {
    server: Child,
    name: String,
}

impl VirtualDisplay {
    fn start(extra_args: &[&str]) -> Option<Self> {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]);
        let mut server = server.args(extra_args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = Self { server, name: format!(":{}", number.trim()) };
        assert!(!number.is_empty(), "Xvfb did not start");
        Some(display)
    }
}

impl Drop for VirtualDisplay {
    fn drop(&mut self) {
        // Unlike `Child::kill`, this signal lets the server remove its socket.
        let _ = Command::new("sh").args(["-c", "kill $0", &self.server.id().to_string()]).status();
        let _ = self.server.wait();
    }
}

#[test]
fn a_display_without_opengl_is_no_crash() {
    let Some(display) = VirtualDisplay::start(&[]) else {
        return eprintln!("skipped: Xvfb is not installed");
    };
    let sandbox = Sandbox::new();
    for library in ["libGL.so", "libGL.so.1", "libEGL.so", "libEGL.so.1"] {
        sandbox.write(&format!("lib/{library}"), b"");
    }
    let mut command = sandbox.command("");
    command.env("DISPLAY", &display.name).env("LD_LIBRARY_PATH", sandbox.path("lib"));
    assert_plays_by_script(&sandbox, &mut command, "OpenGL");
}

#[test]
fn the_window_plays_until_escape_and_then_reports() {
    let has_xdotool = Command::new("xdotool").arg("version").output().is_ok();
    let Some(display) = VirtualDisplay::start(&[]).filter(|_| has_xdotool) else {
        return eprintln!("skipped: Xvfb or xdotool is not installed");
    };
    let sandbox = Sandbox::new();
    let mut game = sandbox.command("play --outlines");
    let mut game =
        game.env("DISPLAY", &display.name).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Keys go to the window under the pointer, so they are repeated until there is one.
    let keys = "mousemove 600 300 key space key Escape";
    for _ in 0..600 {
        if game.try_wait().unwrap().is_some() {
            break;
        }
        Command::new("xdotool").args(keys.split(' ')).env("DISPLAY", &display.name).output().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    let _ = game.kill();
    let run = Printed::by_success(game.wait_with_output().unwrap());
    assert!(!run.err.contains("Cannot open a window"), "{}", run.err);
    assert!(run.number("frames") >= 1.0 && run.number("colliders") >= 20.0, "{}", run.out);
}
