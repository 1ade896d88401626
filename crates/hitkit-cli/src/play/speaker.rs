//! Playing the library's hit sound, in a build with the `audio` feature.

#[cfg(feature = "audio")]
pub use self::audible::Speaker;

/// Without the feature there is nothing to hear.
#[cfg(not(feature = "audio"))]
#[derive(Default)]
pub struct Speaker;

#[cfg(not(feature = "audio"))]
impl Speaker {
    pub fn hit(&mut self, _strength: f64) -> anyhow::Result<()> {
        Ok(())
    }
}

#[cfg(feature = "audio")]
mod audible {
    use std::pin::pin;
    use std::sync::atomic::Ordering;
    use std::task::{Context, Poll, Waker};

    use anyhow::{Result, bail};
    use hitkit::HitSound;
    use macroquad::audio::{Sound, load_sound_from_bytes, play_sound_once};

    use crate::window::IS_MUTE;

    const STRENGTHS: usize = 8;

    /// A sound for each of a few strengths, made when it is first needed.
    #[derive(Default)]
    pub struct Speaker([Option<Sound>; STRENGTHS]);

    impl Speaker {
        /// Plays a hit with a strength from 0 to 1.
        pub fn hit(&mut self, strength: f64) -> Result<()> {
            if IS_MUTE.load(Ordering::Relaxed) {
                return Ok(());
            }
            let step = (strength * (STRENGTHS - 1) as f64).round();
            let sound = match &mut self.0[step as usize] {
                Some(sound) => sound,
                unmade => unmade.insert(load(&HitSound::new(step / (STRENGTHS - 1) as f64, 1)?.to_wav())?),
            };
            play_sound_once(sound);
            Ok(())
        }
    }

    fn load(wav: &[u8]) -> Result<Sound> {
        // Only in a browser does loading ever wait.
        match pin!(load_sound_from_bytes(wav)).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(sound)) => Ok(sound),
            _ => bail!("the hit sound cannot be loaded"),
        }
    }
}
