//! The outlines of a world's colliders, coloured by role.

use anyhow::Result;
use hitkit::{Role, World};

use crate::canvas::Canvas;
use crate::image::rgb;

/// Outlines every collider where the world has it, which is not always where the game draws it.
pub fn draw(world: &World, canvas: &mut dyn Canvas) -> Result<()> {
    // Solids come last, so that a crowd of bullets cannot hide them.
    let looks = [(Role::Damage, 1.0, 0xff5a5a), (Role::Trigger, 2.0, 0x58c8ff), (Role::Solid, 2.0, 0x4dff7c)];
    for (role, width, color) in looks {
        for id in world.colliders() {
            if world.role(id)? != role {
                continue;
            }
            let pose = world.world_pose(id)?;
            for mut outline in world.shape(id)?.outlines() {
                for point in &mut outline {
                    *point = pose.apply(*point);
                }
                canvas.line(&outline, width, rgb(color));
            }
        }
    }
    Ok(())
}
