extends SceneTree
## Holds the sky to the command's picture of it, and a lit floor to the command's figures for its light.

const EXPOSURE := 0.4
const FLOOR_METRES := 6000.0

var check := preload("res://checks.gd").new()
var sky := BillowSky.new()
var scene := Node3D.new()


func reference() -> Image:
	var picture := Image.load_from_file(ProjectSettings.globalize_path("res://reference.hdr"))
	picture.convert(Image.FORMAT_RGBF)
	for y in picture.get_height():
		for x in picture.get_width():
			picture.set_pixel(x, y, (picture.get_pixel(x, y) * EXPOSURE).clamp().linear_to_srgb())
	return picture


func add_camera(parent: Node) -> Camera3D:
	var camera := Camera3D.new()
	camera.fov = 60
	camera.position.y = 2
	camera.rotation_degrees = Vector3(20, -30, 0)
	parent.add_child(camera)
	return camera


func add_viewport(size: Vector2i) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = size
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	scene.add_child(viewport)
	return viewport


func check_sky() -> void:
	var truth := reference()
	var camera := add_camera(scene)
	var first: Image = await check.picture_of(root)
	check.between("levels from the command's picture", check.difference(first, truth), 0, 1.5)

	camera.rotation_degrees.y += 180
	var viewport := add_viewport(root.size)
	var second := add_camera(viewport)
	check.between("levels for a camera that has the cubemap", check.difference(await check.picture_of(viewport), truth), 0, 8)
	sky.extra_cameras = [second.get_path()]
	check.between("levels for an extra camera", check.difference(await check.picture_of(viewport), truth), 0, 1.5)
	viewport.free()

	camera.rotation_degrees.y -= 180
	scene.remove_child(sky)
	scene.add_child(sky)
	check.between("levels after leaving the tree", check.difference(await check.picture_of(root), truth), 0, 1.5)
	sky.time += 20
	check.between("change in 20 seconds", check.difference(await check.picture_of(root), first), 3, 255)
	sky.time -= 20


func check_floor() -> void:
	var material := ShaderMaterial.new()
	material.shader = load("res://addons/billow/terrain.gdshader")
	sky.shadow_materials = [material]
	sky.drives_fog = false
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2.ONE * FLOOR_METRES
	ground.material_override = material
	scene.add_child(ground)
	var viewport := add_viewport(Vector2i(48, 48))
	var above := add_camera(viewport)
	above.set_orthogonal(FLOOR_METRES, 0.1, 10)
	above.rotation_degrees = Vector3(-90, 0, 0)
	var picture: Image = await check.picture_of(viewport)

	var info: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://reference.json"))
	var sums := [Vector3.ZERO, Vector3.ZERO] # of what was seen, of what is due, and of pixels: in shadow, and in the sun
	for y in 48:
		for x in 48:
			var sunlit := sky.get_transmittance(Vector3(x - 23.5, 0, y - 23.5) * FLOOR_METRES / 48)
			var due: float = info.light.direct[1] * sin(deg_to_rad(40)) * sunlit + info.light.ambient[1]
			sums[int(sunlit > 0.5)] += Vector3(picture.get_pixel(x, y).srgb_to_linear().g / EXPOSURE, due, 1)
	check.holds(sums[0].z > 100 and sums[1].z > 100, "the floor has both shadow and sun")
	var direct: Vector3 = sums[1] / sums[1].z - sums[0] / sums[0].z
	check.between("sunlight on the floor, over its due", direct.x / direct.y, 0.9, 1.1)
	check.between("light in the shadows, over its due", sums[0].x / sums[0].y, 0.85, 1.15)
	viewport.free()
	ground.free()


## Each brings in shaders and passes of its own, and any fault of those is an error in Godot's log.
func check_every_weather() -> void:
	sky.change_seconds = 0
	var last: Image = await check.picture_of(root)
	for change in [["preset", "storm"], ["snow", 20], ["preset", "mackerel"], ["sun_elevation", -30]]:
		sky.set(change[0], change[1])
		var next: Image = await check.picture_of(root)
		check.keep(next, "%s-%s" % [RenderingServer.get_current_rendering_method(), change[1]])
		check.between("change with %s" % str(change), check.difference(last, next), 0.2, 255)
		last = next


func _initialize() -> void:
	await process_frame
	var lamp := DirectionalLight3D.new()
	root.add_child(scene)
	scene.add_child(lamp)
	sky.environment = Environment.new()
	sky.environment.tonemap_exposure = EXPOSURE
	sky.light_path = lamp.get_path()
	sky.speed = 0
	sky.time = 40
	sky.sun_azimuth = 200
	sky.sun_elevation = 40
	scene.add_child(sky)
	await check_sky()
	await check_floor()
	await check_every_weather()
	scene.free()

	root.size = Vector2i(960, 540)
	root.add_child(load("res://addons/billow/sample/sample.tscn").instantiate())
	await check.picture_of(root)
	check.keep(await check.picture_of(root), RenderingServer.get_current_rendering_method())
	check.finish(self)
