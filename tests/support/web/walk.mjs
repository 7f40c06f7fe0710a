// Runs in the page.

const FRAME = 1 / 30;

/** The eye in each frame of a walk that starts below `eye`, and heads for a point for so many seconds. */
export async function walk(viewer, eye, [x, y], seconds, ahead = 1) {
  const { cameras, glade } = viewer;
  const moment = glade.moment(0);
  cameras.walk(eye);
  await viewer.settled();
  const { walker } = cameras;
  const track = [];
  for (let time = 0; time < seconds; time += FRAME) {
    cameras.update(moment, 1, FRAME);
    track.push(cameras.camera.matrix.slice(12, 15));
    const [east, north] = [x - walker.eye[0], y - walker.eye[1]];
    walker.heading = Math.atan2(-east, north);
    walker.pace.ahead = Math.hypot(east, north) > 0.1 ? ahead : 0;
  }
  walker.pace.ahead = 0;
  return track;
}
