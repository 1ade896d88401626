//! Folders of sprites in the forms that people have them.

use crate::program::{Sandbox, plain_png};

const RED: [u8; 4] = [251, 1, 2, 255];
const GREEN: [u8; 4] = [1, 251, 2, 255];
const BLUE: [u8; 4] = [1, 2, 251, 255];

const ONE_FRAME: &str = "play --sprites art --frames 1 --png out.png";

#[test]
fn an_untidy_folder_just_works() {
    let sandbox = Sandbox::new();
    sandbox.write("art/My Ships/größer/BIG.PNG", &plain_png(900, 600, RED));
    sandbox.write("art/My Ships/playerBlue.Png", &plain_png(30, 20, BLUE));
    sandbox.write("art/folder.png/meteor.png", &plain_png(40, 40, GREEN));
    sandbox.write("art/__MACOSX/._BIG.PNG", b"a resource fork");
    sandbox.write("art/notes.txt", b"not a picture");
    #[cfg(unix)]
    for (target, link) in [(".", "art/loop"), ("nowhere", "art/dead")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    assert_eq!(sandbox.play(ONE_FRAME).err, "");
    assert_eq!(sandbox.count("out.png", BLUE), 30 * 20, "one hero, at its own size");
    assert!(sandbox.count("out.png", RED) > 10_000);
    assert!(sandbox.count("out.png", GREEN) > 1000);
}

#[test]
fn a_single_picture_with_no_hint_plays_the_enemies() {
    let sandbox = Sandbox::new();
    sandbox.write("art/a.png", &plain_png(40, 40, RED));
    sandbox.play(ONE_FRAME);
    assert!(sandbox.count("out.png", RED) > 3 * 40 * 40);
}

#[test]
fn pictures_one_pixel_thin_can_play_every_part() {
    for (width, height) in [(1, 1), (1, 4096), (4096, 1)] {
        let sandbox = Sandbox::new();
        for part in ["player", "ship", "rock", "shot1", "shot2", "coin", "item"] {
            sandbox.write(&format!("art/{part}.png"), &plain_png(width, height, RED));
        }
        sandbox.play("play --sprites art --frames 60 --png out.png");
        assert!(sandbox.count("out.png", RED) > 0, "{width} x {height}");
    }
}

#[test]
fn a_transparent_picture_is_skipped_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("art/a.png", &plain_png(40, 40, RED));
    sandbox.write("art/ghost.png", &plain_png(40, 40, [255, 255, 255, 90]));
    let warning = sandbox.play(ONE_FRAME).err;
    assert!(warning.contains("ghost.png: it has no solid pixels"), "{warning}");
}
