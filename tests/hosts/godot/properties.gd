extends SceneTree
## With no device, as on a server: the node's properties, their saving, and its answers.

var check := preload("res://checks.gd").new()


func listed(sky: BillowSky) -> Dictionary:
	var values := {}
	for row in sky.get_property_list():
		if row.usage & PROPERTY_USAGE_EDITOR and row.type != TYPE_OBJECT:
			check.holds(row.name not in values, "only one property is named %s" % row.name)
			values[row.name] = sky.get(row.name)
	return values


func survives_saving(sky: BillowSky, claim: String) -> void:
	var scene := PackedScene.new()
	scene.pack(sky)
	var copy: BillowSky = scene.instantiate()
	copy.metar = sky.metar
	check.holds(str(listed(copy)) == str(listed(sky)), claim)
	copy.free()


func is_refused(sky: BillowSky, name: String, value: Variant) -> void:
	var before := listed(sky)
	print("expecting ", name)
	sky.set(name, value)
	check.holds(listed(sky) == before, "a wrong %s changes nothing" % name)


func check_saving() -> void:
	var sky := BillowSky.new()
	var usual_wind: float = sky.wind_speed
	sky.preset = "storm"
	check.holds(sky.wind_speed != usual_wind, "a preset shows in the weather's values")
	survives_saving(sky, "a preset is saved")
	var styles: String = sky.get_property_list().filter(func(row): return row.name == "style")[0].hint_string
	for style in styles.split(",").slice(1):
		sky.style = style
		check.holds(sky.style == style, "the style %s is known again" % style)
		survives_saving(sky, "the style %s is saved" % style)
	sky.wind_speed = usual_wind
	sky.layer_count = 8
	sky.layer_8_base = 7000
	sky.tint = Color(1, 0.5, 0.25)
	check.holds(sky.preset == "custom", "an edited weather is no preset")
	survives_saving(sky, "an edited weather is saved, even where it is back at a new node's value")
	sky.free()


func _initialize() -> void:
	check_saving()
	var sky := BillowSky.new()
	root.add_child(sky)
	await process_frame
	for wrong in [["preset", "sunny"], ["style", "cubist"],
			["metar", "EGLL 121250Z SCT0X0"], ["metar", "x".repeat(5000)], ["date", "soon"],
			["layer_count", 9], ["layer_1_cover", 1.5], ["layer_1_type", 1 << 32], ["visibility", NAN], ["exposure", 99],
			["sun_elevation", 91], ["speed", INF], ["metres_per_unit", 0], ["quality", 7], ["wind_speed", Vector2.ONE],
			["clouds_file", "res://project.godot"]]:
		is_refused(sky, wrong[0], wrong[1])

	sky.metar = "EGLL 121250Z 24012KT 9999 RA OVC010"
	sky.date = "2025-06-21T12:00Z"
	await process_frame
	check.between("opacity under OVC010", sky.get_opacity(Vector3.UP), 0.95, 1)
	check.between("sunlight under it", sky.call("get_transmittance", Vector3.ZERO), 0, 0.1)
	check.between("rain under it", sky.get_precipitation(Vector3.ZERO), 0.5, 20)
	var toward_sun := sky.get_light().global_basis.z
	check.between("noon sun at Greenwich", rad_to_deg(asin(toward_sun.y)), 61.5, 62.5)
	check.holds(toward_sun.z > 0.4, "it is in the south, at +Z")

	var lamp := DirectionalLight3D.new()
	lamp.light_energy = 7
	root.add_child(lamp)
	sky.light_path = lamp.get_path()
	await process_frame
	check.holds(lamp.light_energy < 1 and sky.get_light() == lamp, "a named light is driven")
	sky.drives_light = false
	check.holds(lamp.light_energy == 7, "it is given back")
	sky.drives_light = true
	await process_frame
	lamp.free()
	await process_frame
	check.holds(sky.get_light() == null, "a freed light is let go")

	var manual: Node = load("res://manual.gd").new()
	root.add_child(manual)
	check.holds(manual.get_child(0) is BillowSky, "the manual's script adds a sky")
	check.finish(self)
