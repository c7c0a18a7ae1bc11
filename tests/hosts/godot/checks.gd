@tool
extends RefCounted
## What the scripts here share. Godot's own assert does not end a run.

var failures := 0


func holds(truth: bool, claim: String) -> void:
	if not truth:
		failures += 1
		print("FAILED: ", claim)


func between(what: String, value: float, low: float, high: float) -> void:
	print("%s: %.3f" % [what, value])
	holds(value >= low and value <= high, "%s is not %s to %s" % [what, low, high])


## The mean, in steps of 255.
func difference(first: Image, second: Image) -> float:
	first.convert(Image.FORMAT_RGB8)
	second.convert(Image.FORMAT_RGB8)
	var a := first.get_data()
	var b := second.get_data()
	var sum := 0
	for i in a.size():
		sum += absi(a[i] - b[i])
	return float(sum) / a.size()


func picture_of(viewport: Viewport) -> Image:
	await viewport.get_tree().process_frame
	await RenderingServer.frame_post_draw
	return viewport.get_texture().get_image()


func keep(picture: Image, name: String) -> void:
	picture.save_png("%s/godot-%s.png" % [OS.get_environment("PICTURES"), name])


func finish(tree: SceneTree) -> void:
	print("failed" if failures else "passed")
	tree.quit(failures)
