@tool
extends Node3D
## Makes rolling hills, so that the sample needs no model. Space changes the weather.

const CELLS := 128
const RADIUS := 30000.0
const PRESETS := ["scattered", "broken", "storm", "mackerel", "fair"]

@export var material: Material


func _ready() -> void:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.0003
	noise.fractal_octaves = 3
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row in CELLS + 1:
		for column in CELLS + 1:
			# The cells grow away from the middle.
			var place := Vector2(column, row) * 2.0 / CELLS - Vector2.ONE
			place *= place.abs() * RADIUS
			surface.add_vertex(Vector3(place.x, 420.0 * noise.get_noise_2dv(place), place.y))
			if row < CELLS and column < CELLS:
				for step in [0, 1, CELLS + 1, 1, CELLS + 2, CELLS + 1]:
					surface.add_index(row * (CELLS + 1) + column + step)
	surface.generate_normals()
	var hills := MeshInstance3D.new()
	hills.mesh = surface.commit()
	hills.material_override = material
	hills.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(hills)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		var sky: BillowSky = $"../BillowSky"
		sky.preset = PRESETS[(PRESETS.find(sky.preset) + 1) % PRESETS.size()]
