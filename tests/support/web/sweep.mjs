// Runs in the page. Looks from every camera all through the loop, for the heaviest frame.

const MOMENTS = 12;
const HEADINGS = 8;
// Milliseconds between the frames of a walk, in which cells can arrive.
const PAUSE = 4;

export function onScreen(viewer) {
  return sweep(viewer, function* (camera) {
    viewer.cameras.followed = camera;
    yield;
  });
}

/** Standing below each camera, and turning all the way round. */
export function inHeadset(viewer) {
  return sweep(viewer, function* (camera) {
    viewer.cameras.followed = camera;
    viewer.cameras.update(viewer.glade.moment(viewer.time), 1);
    for (let heading = 0; heading < HEADINGS; heading++) {
      viewer.headset.standAt(facing(heading, viewer.cameras.camera.matrix.slice(12, 15)));
      yield;
    }
  });
}

/** A matrix at a place, turned to one of the HEADINGS. */
function facing(heading, place) {
  const angle = (2 * Math.PI * heading) / HEADINGS;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, ...place, 1];
}

function sweep(viewer, views) {
  const { cameras, timeline } = viewer.glade.index;
  const most = { calls: 0, triangles: 0 };
  const milliseconds = [];
  for (const camera of cameras.length ? cameras : [null]) {
    for (let moment = 0; moment < MOMENTS; moment++) {
      viewer.time = (timeline.duration * moment) / MOMENTS;
      for (const view = views(camera); !view.next().done; ) {
        const start = performance.now();
        viewer.draw();
        milliseconds.push(performance.now() - start);
        for (const key in most) most[key] = Math.max(most[key], viewer.renderer.counts[key]);
      }
    }
  }
  return { ...most, milliseconds: milliseconds.sort((a, b) => a - b)[milliseconds.length >> 1] };
}

/** Standing at `across` places a side of the land, and turning all the way round at each. */
export async function onTheLand(viewer, across) {
  const { low, high } = viewer.glade.index.ground;
  const most = { calls: 0, triangles: 0 };
  const at = (axis, step) => low[axis] + ((high[axis] - low[axis]) * (step + 0.5)) / across;
  for (let place = 0; place < across ** 2; place++) {
    for (let heading = 0; heading < HEADINGS; heading++) {
      viewer.headset.standAt(facing(heading, [at(0, place % across), at(1, Math.floor(place / across)), 0]));
      // Under a low sun, more trees cast into the shadow map.
      viewer.controls.sky_hour = [6.5, 12, 17.5][heading % 3];
      await viewer.settled();
      await new Promise((resolve) => viewer.headset.session.requestAnimationFrame(resolve));
      viewer.draw();
      for (const key in most) most[key] = Math.max(most[key], viewer.renderer.counts[key]);
    }
  }
  return most;
}

/** A frame's time includes all that ran since the last, such as taking in cells, but for a pause. */
export async function onAWalk(viewer, half, step) {
  const standAt = (x) => viewer.cameras.orbit([x, 0, -1e3], [1e6, 0, 0]);
  viewer.stop();
  standAt(-half);
  await viewer.settled();
  viewer.draw();
  const milliseconds = [];
  for (let x = -half; x < half; x += step) {
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    standAt(x);
    viewer.draw();
    milliseconds.push(performance.now() - start - PAUSE);
  }
  milliseconds.sort((a, b) => a - b);
  return [milliseconds[milliseconds.length >> 1], milliseconds.at(-1)];
}
