@tool
extends EditorPlugin
## In the editor the sky moves and follows the inspector, and saving a scene keeps nothing that the node drives.

var check := preload("res://checks.gd").new()


func _enter_tree() -> void:
	while not EditorInterface.get_edited_scene_root():
		await scene_changed
	var scene := EditorInterface.get_edited_scene_root()
	var sky := scene.get_node("BillowSky")
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.edit_node(sky)
	var viewport := EditorInterface.get_editor_viewport_3d()
	viewport.get_camera_3d().global_transform = scene.get_node("Camera").global_transform
	await check.picture_of(viewport)
	var first: Image = await check.picture_of(viewport)
	check.keep(get_tree().root.get_texture().get_image(), "editor")
	check.holds(sky.time > 0, "time runs in the editor")

	sky.preset = "overcast"
	check.between("change with the preset", check.difference(first, await check.picture_of(viewport)), 10, 255)

	EditorInterface.save_scene()
	var saved := FileAccess.get_file_as_string(scene.scene_file_path)
	check.holds('preset = "overcast"' in saved, "the preset is saved")
	for driven in ["light_energy", "fog_density", "sky_material", "layer_1", "\ntime ="]:
		check.holds(driven not in saved, "%s is not saved" % driven)
	await check.picture_of(viewport)
	check.holds(sky.environment.sky != null, "the sky is back after saving")
	check.finish(get_tree())
