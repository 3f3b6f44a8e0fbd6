"""Runs inside Blender 3.4 or later. `order.json` says what to do; results go to `out/`."""

import json
import math
import os
import runpy
import sys
import traceback
import warnings

import bpy
import numpy
from mathutils import Matrix, Vector

# Blender 3.4's glTF importer uses an alias that NumPy 1.24 lacks, and Debian 12 pairs the two.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    if not hasattr(numpy, "bool"):
        numpy.bool = bool

MAX_TEXTURE = 1024
PREVIEW = 256
SAMPLES = 16
# Blender's front is -Y, which glTF calls +Z.
FRONT = Vector((0, -1, 0))
THREE_QUARTERS = Vector((0.6, -1, 0.45))


def run_script(picture):
    """What the script builds becomes its result, unless it wrote that file itself."""
    runpy.run_path("script.py", run_name="__main__")
    os.chdir("/work")
    if picture and not os.path.exists("out/asset.png"):
        render("out/asset.png", picture, FRONT)
    elif not picture and not os.path.exists("out/asset.glb"):
        export()


def finish(size, triangles):
    """One static mesh that stands on the origin, `size` along its longest side."""
    bpy.ops.import_scene.gltf(filepath="/work/in.glb", merge_vertices=True)
    model = joined()
    decimate(model, triangles)
    low, high = bounds([model])
    longest = max(high - low)
    if not 0 < longest < math.inf:
        raise ValueError("the model has no size")
    feet = Vector(((low.x + high.x) / 2, (low.y + high.y) / 2, low.z))
    model.data.transform(Matrix.Scale(size / longest, 4) @ Matrix.Translation(-feet))
    model.data.update()
    for image in bpy.data.images:
        shrink = MAX_TEXTURE / max(*image.size, 1)
        if shrink < 1:
            image.scale(*(max(1, round(side * shrink)) for side in image.size))
    export()
    render("out/preview.png", (PREVIEW, PREVIEW), THREE_QUARTERS)


def joined():
    everything = list(bpy.data.objects)
    # The importer makes meshes of its own to draw bones with.
    shapes = {bone.custom_shape for each in everything if each.pose for bone in each.pose.bones}
    meshes = [each for each in everything if each.type == "MESH" and each.data.polygons and each not in shapes]
    if not meshes:
        raise ValueError("the model has no faces")
    graph = bpy.context.evaluated_depsgraph_get()
    parts = []
    for each in meshes:
        part = bpy.data.objects.new("model", bpy.data.meshes.new_from_object(each.evaluated_get(graph)))
        part.data.transform(each.matrix_world)
        if each.matrix_world.is_negative:
            part.data.flip_normals()
        parts.append(part)
    bpy.data.batch_remove(everything)
    for part in parts:
        bpy.context.scene.collection.objects.link(part)
        part.select_set(True)
    bpy.context.view_layer.objects.active = parts[0]
    if len(parts) > 1:
        bpy.ops.object.join()
    return parts[0]


def decimate(model, limit):
    def count():
        return sum(len(face.vertices) - 2 for face in model.data.polygons)

    if count() <= limit:
        return
    model.modifiers.new("decimate", "DECIMATE").ratio = 0.99 * limit / count()
    bpy.ops.object.modifier_apply(modifier="decimate")
    if count() > limit:
        raise ValueError(f"the model cannot be reduced from {count()} triangles to {limit}")
    # Normals that were stored for the dense mesh would blotch this one.
    bpy.ops.mesh.customdata_custom_splitnormals_clear()


def bounds(objects):
    graph = bpy.context.evaluated_depsgraph_get()
    points = [each.matrix_world @ vertex.co for each in objects for vertex in each.evaluated_get(graph).to_mesh().vertices]
    if not points:
        raise ValueError("the scene has nothing to show")
    return Vector(numpy.min(points, axis=0)), Vector(numpy.max(points, axis=0))


def export():
    bpy.ops.export_scene.gltf(filepath="/work/out/asset.glb", export_format="GLB", export_apply=True)


def render(path, size, direction):
    """Adds a camera, a sun and a sky only where the scene has none."""
    scene = bpy.context.scene
    if not scene.camera:
        scene.camera = next((each for each in scene.objects if each.type == "CAMERA"), None) or frame(size, direction)
    if not any(each.type == "LIGHT" for each in scene.objects):
        sun = add(bpy.data.lights.new("sun", "SUN"))
        sun.data.energy = 2.5
        sun.rotation_euler = (0.9, 0, 0.5)
    scene.render.film_transparent = not scene.world
    if not scene.world:
        scene.world = bpy.data.worlds.new("sky")
        scene.world.color = (0.5, 0.5, 0.5)
    # Only Cycles works with no display, and Debian builds it with no denoiser.
    scene.render.engine = "CYCLES"
    scene.cycles.samples = SAMPLES
    scene.cycles.use_denoising = False
    scene.view_settings.view_transform = "Standard"
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.resolution_percentage = 100
    scene.render.image_settings.file_format = "PNG"
    scene.render.image_settings.color_mode = "RGBA"
    scene.render.filepath = f"/work/{path}"
    bpy.ops.render.render(write_still=True)


def frame(size, direction):
    low, high = bounds([each for each in bpy.context.scene.objects if each.type in ("MESH", "CURVE", "FONT")])
    span = (high - low).length
    camera = add(bpy.data.cameras.new("camera"))
    camera.data.type = "ORTHO"
    camera.data.ortho_scale = 1.02 * span * max(size) / min(size)
    camera.data.clip_start, camera.data.clip_end = span / 4, span * 2
    camera.location = (low + high) / 2 + direction.normalized() * span
    camera.rotation_euler = direction.to_track_quat("Z", "Y").to_euler()
    return camera


def add(data):
    added = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(added)
    return added


try:
    with open("order.json") as file:
        [(step, arguments)] = json.load(file).items()
    bpy.ops.wm.read_factory_settings(use_empty=True)
    {"run_script": run_script, "finish": finish}[step](**arguments)
except Exception as error:
    # The last line of the log is what the user reads, and Blender would print more after it.
    lines = [f" on line {at.lineno}" for at in traceback.extract_tb(error.__traceback__) if at.filename == "script.py"]
    sys.stdout.flush()
    print(f"\n{type(error).__name__}{''.join(lines[-1:])}: {' '.join(str(error).split())[-300:]}", file=sys.stderr, flush=True)
    os._exit(1)
