"""What one pass draws: its share of the plants and the objects, and the sky."""

import sys
from collections import Counter
from collections.abc import Sequence

import moderngl
import numpy as np

from .camera import View
from .detail import Detail
from .features import Features
from .folder import Entry
from .glade import Glade, Moment
from .land import Land, LandMesh
from .materials import SKY, UNITS, Defines, Materials
from .maths import Array
from .meshes import Draw, Morphing, read_models
from .objects import Boxes, Objects, object_pieces
from .plants import Plants
from .quality import Quality
from .residency import Residency
from .sward import Sward
from .textures import Table


class Contents:
    """All that the export has to draw, on the graphics card."""

    def __init__(
        self, context: moderngl.Context, glade: Glade, quality: Quality, features: Defines
    ) -> None:
        self.context, self.quality, folder = context, quality, glade.folder
        self.reach = quality.reach * folder.index["quality"]["reach"]
        self.materials = Materials(context, folder, features, quality.filtering)
        self.residency = Residency(folder, self.reach)
        self.residency.hosts["ground"] = glade.ground.host
        self.residency.hosts |= {"solids": glade.solids.host, "footing": glade.solids.host_water}
        self.land = Land(self.materials, entry) if (entry := folder.index["land"]) else None
        self.residency.hosts |= {"land": self.land.host} if self.land else {}
        models = read_models(folder)
        self.plants = Plants(self.materials, models, quality)
        self.residency.hosts["plants"] = self.plants.host
        self.features = Features(self.materials)
        self.residency.hosts["mesh"] = self.features.host
        self.sward = Sward(self.materials, models, quality, quality.detail_levels / self.reach)
        self.residency.hosts["sward"] = self.sward.host
        self.pieces = object_pieces(self.materials, models, glade)
        self.boxes = Boxes(self.pieces, culling=quality.culling)
        meshes = (piece.draw.mesh for piece in self.pieces)
        self._morphing = [mesh for mesh in meshes if isinstance(mesh, Morphing)]
        self._morph(glade.moment(0))
        self._slots = Table(context, 4 * folder.index["poses"]["slots"], "f4")
        self._no_image = context.texture((1, 1), 4, bytes(4))
        self._sky: moderngl.VertexArray | None = None
        self.counts: Counter[str] = Counter()

    def start_frame(self, moment: Moment) -> None:
        self.counts.clear()
        self.materials.in_use = None
        self.materials.follow(moment.uniforms)
        self._morph(moment)
        self.boxes.follow(moment.slots)
        self.context.enable_only(moderngl.DEPTH_TEST | moderngl.PROGRAM_POINT_SIZE)
        self.context.depth_func = "<="  # The sky lies on the far plane.
        self._slots.write(moment.slots)
        self._slots.texture.use(UNITS["slots"])
        self.plants.rows.texture.use(UNITS["rows"])
        # Water samples no image that it has no share of, but each sampler needs a texture.
        self._no_image.use(UNITS["mirror_image_0"])
        self._no_image.use(UNITS["mirror_image_1"])

    def draw(self, draws: Sequence[Draw], moment: Moment, *, blended: bool = False) -> None:
        calls = drawn = 0
        for mesh, defines, first, instances, start, triangles, needs, shown in draws:
            is_needed = not needs or any(moment.uniforms[needs])
            if mesh.blended == blended and is_needed and moment.shows(shown):
                program, array, shape = mesh.variant(defines)
                mesh.material.use(program)
                program.set(shape)
                if program.first:
                    program.first.write(first.to_bytes(4, sys.byteorder))
                array.render(mesh.mode, mesh.corners * triangles, mesh.corners * start, instances)
                calls, drawn = calls + 1, drawn + instances * triangles
        self.counts["draw calls"] += calls
        self.counts["triangles"] += drawn

    def draw_blended(
        self, draws: Sequence[Draw], moment: Moment, target: moderngl.Framebuffer
    ) -> None:
        self.context.enable(moderngl.BLEND)
        self.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        target.depth_mask = False
        self.draw(draws, moment, blended=True)
        target.depth_mask = True
        self.context.disable(moderngl.BLEND)

    def draw_sky(self, view: View) -> None:
        sky = self.materials.sky
        sky.use(program := sky.program(SKY))
        to_direction = np.linalg.inv(view.matrix[[0, 1, 3], :3])
        program.set(program.encoded({"to_direction": to_direction.T.tolist()}))
        self._sky = self._sky or self.context.vertex_array(program.compiled, [])
        self._sky.render(vertices=3)

    def _morph(self, moment: Moment) -> None:
        for mesh in self._morphing:
            mesh.follow(moment.uniforms)


class Scenery:
    """The contents whose entry in the index has `flag` set, or all of them."""

    def __init__(
        self,
        contents: Contents,
        flag: str | None = None,
        defines: Sequence[str] = (),
        *,
        scale: float = 1,
        coarser: float = 1,
        setback: float = 0,
    ) -> None:
        def wanted(entry: Entry) -> bool:
            return not flag or entry[flag]

        self._contents, quality = contents, contents.quality
        self._flag, self._defines = flag, frozenset(defines)
        on = quality.detail_levels
        self.detail = Detail(
            quality.culling,
            on * scale / contents.reach,
            on * setback,
            coarser=coarser,
            ordered=not flag,
        )
        plants = contents.plants.casters if "CASTING" in defines else contents.plants.plantings
        plantings = {number: each for number, each in enumerate(plants) if wanted(each.entry)}
        self._planner = contents.plants.planner(plantings)
        self._runs = Table(contents.context, 0, "u4")
        self._levels = [
            [(mesh, level.defines.union(defines), planting.entry["shown"]) for mesh in level.meshes]
            for planting in plantings.values()
            for level in planting.levels
        ]
        pieces = {at: piece for at, piece in enumerate(contents.pieces) if wanted(piece.entry)}
        self._objects = Objects(pieces, contents.boxes, defines)
        self._asked, self._draws = (), ([], [])
        land, self._land = contents.land, None
        if land and (not flag or land.entry[flag]):
            self._land = LandMesh(land, frozenset(defines), setback * on, culling=quality.culling)

    def compile(self) -> None:
        """Compile every program that this pass may need, wherever the camera goes."""
        contents, flag = self._contents, self._flag
        for mesh, defines, _ in (each for level in self._levels for each in level):
            mesh.variant(defines)
        for draw in self._objects.draws:
            draw.mesh.variant(draw.defines)
        for entry in contents.materials.folder.index["objects"]:
            for number in entry["materials_in_cells"] if not flag or entry[flag] else ():
                contents.materials.surfaces[number].program(self._defines)
        if self._land:
            self._land.variant(self._land.defines)

    def seen(self, view: View, viewer: Array) -> tuple[list[Draw], list[Draw]]:
        """The plants and the objects. The still ones are planned again only after a change."""
        features = self._contents.features
        asked = view.box_test.tobytes(), viewer.tobytes(), self._planner.revision, features.revision
        if asked != self._asked:
            plan = self._planner.plan(view, viewer, self.detail)
            self._runs.write(plan.runs)
            self._asked = asked
            plants = [
                Draw(
                    mesh, defines, first, count, side * mesh.triangles, mesh.triangles, None, shown
                )
                for level, side, first, count in plan.batches.tolist()
                for mesh, defines, shown in self._levels[level]
            ]
            # The shadow pass has no viewer but the light.
            eye = None if "CASTING" in self._defines else viewer
            pieces = features.seen(view, eye, self._flag, self._defines)
            self._draws = plants, pieces
        self._runs.texture.use(UNITS["runs"])
        plants, objects = self._draws[0], self._draws[1] + self._objects.seen(view)
        return plants, objects + self._land.seen(view, viewer) if self._land else objects
