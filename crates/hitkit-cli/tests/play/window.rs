//! The real window on a virtual display, and what happens where there can be none.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::program::{MASK_OUTLINE, Printed, Sandbox};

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

/// The program in a window on a display of its own.
struct Session {
    game: Option<Child>,
    display: VirtualDisplay,
    sandbox: Sandbox,
}

impl Session {
    /// Starts it, and waits for its first frame.
    fn open(args: &str) -> Option<Self> {
        let (sandbox, has_xdotool) =
            (Sandbox::new(), Command::new("xdotool").arg("version").output().is_ok());
        let display = VirtualDisplay::start(&["-fbdir", sandbox.path(".").to_str().unwrap()]);
        let Some(display) = display.filter(|_| has_xdotool) else {
            eprintln!("skipped: Xvfb or xdotool is not installed");
            return None;
        };
        let mut game = sandbox.command(args);
        game.env("DISPLAY", &display.name).stdout(Stdio::piped()).stderr(Stdio::piped());
        let session = Self { game: Some(game.spawn().unwrap()), display, sandbox };
        wait_until("the window shows text", || session.count([255; 4]) > 1000);
        // Keys go to the window under the pointer.
        session.send("mousemove 580 360");
        Some(session)
    }

    /// How many pixels of the screen have this colour.
    fn count(&self, [r, g, b, _]: [u8; 4]) -> usize {
        self.sandbox.read("Xvfb_screen0").rchunks_exact(4).filter(|pixel| pixel[..3] == [b, g, r]).count()
    }

    fn send(&self, commands: &str) {
        let status =
            Command::new("xdotool").args(commands.split(' ')).env("DISPLAY", &self.display.name).status();
        assert!(status.unwrap().success(), "xdotool {commands}");
    }

    fn quit(mut self) -> Printed {
        self.send("key Escape");
        wait_until("the window closes", || self.game.as_mut().unwrap().try_wait().unwrap().is_some());
        Printed::by_success(self.game.take().unwrap().wait_with_output().unwrap())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(mut game) = self.game.take() {
            let _ = game.kill().and_then(|()| game.wait());
        }
    }
}

fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    for _ in 0..600 {
        if is_so() {
            return;
        }
        sleep(Duration::from_millis(200));
    }
    panic!("it never came about that {what}");
}

#[test]
fn f3_shows_and_hides_the_overlay_in_the_window() {
    let Some(session) = Session::open("") else { return };
    assert_eq!(session.count(MASK_OUTLINE), 0);
    session.send("key p F3");
    wait_until("masks are outlined", || session.count(MASK_OUTLINE) > 1000);
    session.send("key F3");
    wait_until("the outlines are gone", || session.count(MASK_OUTLINE) == 0);
    assert!(session.quit().out.starts_with("scene: shooter"));
}

#[test]
fn the_menu_chooses_a_scene_and_a_paused_game_moves_by_single_steps() {
    let Some(session) = Session::open("play") else { return };
    session.send("key Down Return p r n n n");
    let run = session.quit();
    assert!(run.out.starts_with("scene: platformer\nframes: 3\n"), "{}", run.out);
}

#[test]
fn the_mouse_places_a_building_in_the_window() {
    let Some(session) = Session::open("play builder") else { return };
    session.send("key p r 2 click 1 key n");
    let run = session.quit();
    assert_eq!([run.number("buildings placed"), run.number("people housed")], [1.0, 4.0], "{}", run.out);
}
