"""WebGPU for an RPG Maker game's scripts."""

import json
import os
import re

import pytest
from drawing import backend_flags
from harness import ROOT

KIT = ROOT / "tests/rgss_gpu/kit.rb"
EXAMPLES = re.findall(r"```ruby\n(.*?)```", (ROOT / "docs/rpg-maker/gpu.md").read_text(), re.DOTALL)
CLEAR, RED, GREEN, BLUE = [0, 0, 0, 0], [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]

each_backend = pytest.mark.parametrize("backend", ["vulkan", "gl"])


def shown(rpg, script, backend="vulkan"):
    """The values that the script passes to `show`."""
    return [json.loads(line) for line in rpg.output(script, "--preload", KIT, *backend_flags(backend))]


@pytest.mark.parametrize("version", [1, 3])
def test_the_manuals_compute_shader_squares_its_numbers(rpg, version):
    assert rpg.output(EXAMPLES[0], version=version) == ["[1.0, 4.0, 9.0, 16.0]"]


def test_the_manuals_ripples_show_in_a_sprite_and_move(rpg):
    first, later = (rpg.capture(EXAMPLES[1], "--frames", frames) for frames in (1, 12))
    assert first.getpixel((2, 2)) == (20, 40, 120) and first.getpixel((300, 2)) == (0, 0, 0)
    assert (255, 255, 255) in {color for _, color in first.crop((0, 0, 256, 96)).getcolors(1 << 16)}
    assert first.tobytes() != later.tobytes()


@each_backend
def test_a_script_with_its_own_layouts_computes_and_copies_the_result(rpg, backend):
    script = """
        layout = create(:BindGroupLayout) do |it|
          it.add_uniform(0, GPU::SHADER_STAGE_COMPUTE)
          it.add_storage(1, GPU::SHADER_STAGE_COMPUTE, true)
          it.add_storage(2, GPU::SHADER_STAGE_COMPUTE)
        end
        code = shader('@group(0) @binding(0) var<uniform> step: vec4u;
          @group(0) @binding(1) var<storage> given: array<u32>;
          @group(0) @binding(2) var<storage, read_write> sums: array<u32>;
          @compute @workgroup_size(1) fn other() {}
          @compute @workgroup_size(1) fn add(@builtin(global_invocation_id) id: vec3u) {
            sums[id.x] = given[id.x] + step.x * arrayLength(&given);
          }')
        pipeline = create(:ComputePipeline, module: code, entry_point: 'add',
                          layout: create(:PipelineLayout) { |it| it.add_bind_group_layout(layout) })
        sums, result = buffer(GPU::STORAGE | GPU::COPY_SRC, 12), buffer(GPU::MAP_READ, "\\xff" * 24)
        bindings = create(:BindGroup, layout: layout) do |it|
          it.add_buffer(0, buffer(GPU::UNIFORM, [100, 0, 0, 0].pack('V*')))
          it.add_buffer_range(1, buffer(GPU::STORAGE, (0...80).to_a.pack('V*')), 256, 12)
          it.add_buffer(2, sums)
        end
        GC.start
        submit do |encoder|
          pass = encoder.begin_compute_pass(GPUComputePassDescriptor.new)
          pass.set_pipeline(pipeline)
          pass.set_bind_group(0, bindings)
          pass.dispatch_workgroups(3)
          pass.end
          encoder.copy_buffer_to_buffer(sums, 0, result, 8, 12)
          encoder.resolve_query_set(create(:QuerySet, type: GPU::QUERY_TYPE_OCCLUSION, count: 1), 0, 1, result, 0)
        end
        show result.read(0, ALL).unpack('l<*')
    """
    assert shown(rpg, script, backend) == [[0, 0, 364, 365, 366, -1]]


def test_a_mapping_is_read_and_written_until_it_is_unmapped(rpg):
    script = """
        made = create(:Buffer, size: 16, usage: GPU::MAP_READ | GPU::MAP_WRITE, mapped_at_creation: true)
        made.write(8, 'abcd')
        show made.map_state
        made.unmap
        show made.map_state, made.map_async(GPU::MAP_WRITE, 8, ALL), made.read(8, 4)
        made.write(8, 'ABCDEFGH')
        made.unmap
        made.write(0, '1234')
        show made.read(0, 16).tr("\\0", '.'), made.read(16, ALL), made.read(0, 4).encoding == Encoding::BINARY
    """
    assert shown(rpg, script) == [3, 1, True, "abcd", "1234....ABCDEFGH", "", True]


@each_backend
def test_every_way_to_draw_lands_in_the_bitmap(rpg, backend):
    script = """
        # Each instance is a column of the target, with a colour of four bytes.
        pipeline = render_pipeline('struct Out { @builtin(position) at: vec4f, @location(0) color: vec4f }
          @vertex fn v(@location(0) corner: vec2f, @location(1) column: u32, @location(2) color: vec4f) -> Out {
            return Out(vec4f((f32(column) + corner.x) / 2 - 1, corner.y, 0, 1), color);
          }
          @fragment fn f(in: Out) -> @location(0) vec4f { return in.color; }') do |it|
          it.set_vertex_buffer(0, 8)
          it.add_vertex_attribute(0, 0, GPU::VERTEX_FORMAT_FLOAT32X2, 0)
          it.set_vertex_buffer(1, 8, GPU::VERTEX_STEP_MODE_INSTANCE)
          it.add_vertex_attribute(1, 1, GPU::VERTEX_FORMAT_UINT32, 0)
          it.add_vertex_attribute(1, 2, GPU::VERTEX_FORMAT_UNORM8X4, 4)
          it.set_primitive(GPU::PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, 0, 0, GPU::INDEX_FORMAT_UINT16)
        end
        corners = buffer(GPU::VERTEX, [9, 9, 0, -1, 1, -1, 0, 1, 1, 1].pack('e*'))
        columns = buffer(GPU::VERTEX, [0, 0xff0000ff, 1, 0xff00ff00, 2, 0xffff0000].pack('V*'))
        counts = buffer(GPU::INDIRECT, [4, 2, 1, 0, 4, 1, 2, 1, 0].pack('V*'))
        indices = buffer(GPU::INDEX, [7, 7, 0, 1, 2, 3].pack('v*'))
        target = Bitmap.new(4, 1)
        [[[:draw, 4, 3, 1]], [[:draw, 4, 1, 1, 2]], [[:draw_indexed, 4, 2, 0, 1, 1]], [[:draw_indirect, counts]],
         [[:set_index_buffer, indices, GPU::INDEX_FORMAT_UINT16], [:draw_indexed_indirect, counts, 16]],
         [[:set_scissor_rect, 1, 0, 1, 1], [:draw, 4, 3, 1]],
         [[:set_viewport, 1, 0, 4, 1], [:draw, 4, 3, 1]]].each do |calls|
          render(onto(target), pipeline) do |pass|
            pass.set_vertex_buffer(0, corners)
            pass.set_vertex_buffer(1, columns)
            pass.set_index_buffer(indices, GPU::INDEX_FORMAT_UINT16, 4)
            calls.each { |call| pass.send(*call) }
          end
          show top_row(target)
        end
    """
    assert shown(rpg, script, backend) == [
        [RED, GREEN, BLUE, CLEAR],
        [CLEAR, CLEAR, BLUE, CLEAR],
        [CLEAR, GREEN, BLUE, CLEAR],
        [RED, GREEN, CLEAR, CLEAR],
        [RED, CLEAR, CLEAR, CLEAR],
        [CLEAR, GREEN, CLEAR, CLEAR],
        [CLEAR, RED, GREEN, BLUE],
    ]


@each_backend
def test_depth_stencil_blends_and_samples_decide_what_is_drawn(rpg, backend):
    script = """
        def flat(color, depth = 0, right = 3, &)
          render_pipeline("@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
              return vec4f(select(#{right}.0, -99.0, i == 1), select(-9.0, 9.0, i == 2), #{depth}, 1);
            }
            @fragment fn f() -> @location(0) vec4f { return vec4f(#{color}); }", &)
        end
        FORMAT = GPU::TEXTURE_FORMAT_DEPTH24_PLUS_STENCIL8
        target = Bitmap.new(3, 1)
        deep = onto(target)
        deep.set_depth_stencil_attachment(target.depth_stencil_view, GPU::CLEAR, GPU::STORE)
        less = ->(it) { it.set_depth_stencil(FORMAT, true, GPU::COMPARE_FUNCTION_LESS) }
        render(deep, flat('1, 0, 0, 1', 0.2, 0, &less)) do |pass|
          pass.draw(3)
          pass.set_pipeline(flat('0, 1, 0, 1', 0.5, &less))
          pass.draw(3)
        end
        show top_row(target).values_at(0, 2)

        stencil = lambda do |compare, passed, mask|
          flat('0, 0, 1, 1', 0, mask) do |it|
            %i[set_stencil_front set_stencil_back].each { |face| it.send(face, compare, 1, 1, passed) }
          end
        end
        render(deep, stencil[GPU::COMPARE_FUNCTION_NEVER, GPU::STENCIL_OPERATION_REPLACE, 3]) { |pass| pass.draw(3) }
        show pixel(target, 0, 0)
        render(deep, stencil[GPU::COMPARE_FUNCTION_LESS, GPU::STENCIL_OPERATION_KEEP, 3]) do |pass|
          pass.draw(3)
          pass.set_pipeline(stencil[GPU::COMPARE_FUNCTION_GREATER, GPU::STENCIL_OPERATION_KEEP, 0])
          pass.set_stencil_reference(1)
          pass.draw(3)
        end
        show top_row(target).values_at(0, 2)

        target.fill_rect(target.rect, Color.new(0, 100, 0))
        blended = flat('1, 1, 1, 1') do |it|
          it.set_color_blend(0, GPU::BLEND_OPERATION_ADD, GPU::BLEND_FACTOR_CONSTANT, GPU::BLEND_FACTOR_ONE)
        end
        render(onto(target, GPU::LOAD), blended) do |pass|
          pass.set_blend_constant(0.2, 0.2, 0.2, 0.2) # lavapipe mixes up its channels
          pass.draw(3)
        end
        show pixel(target, 0, 0)

        samples = create(:Texture, format: RGBA, width: 3, sample_count: 4, usage: GPU::TEXTURE_RENDER_ATTACHMENT)
        smooth = described(:RenderPass) do |it|
          it.add_color_attachment(samples.create_view, GPU::CLEAR, GPU::DISCARD)
          it.set_color_resolve(target.texture_view)
        end
        render(smooth, flat('0.8, 0, 0, 1', 0, 0) { |it| it.set_multisample(4) }) { |pass| pass.draw(3) }
        show top_row(target).map(&:first)
    """
    assert shown(rpg, script, backend) == [
        [RED, GREEN],
        CLEAR,
        [BLUE, CLEAR],
        [51, 151, 51, 255],
        [204, 102, 0],
    ]


@each_backend
def test_a_bitmap_and_its_texture_stay_the_same(rpg, backend):
    script = """
        source, target = Bitmap.new(2, 1), Bitmap.new(2, 1)
        swap = render_pipeline(COVER + '@group(0) @binding(0) var picture: texture_2d<f32>;
          @group(0) @binding(1) var how: sampler;
          @fragment fn f(@builtin(position) at: vec4f) -> @location(0) vec4f {
            return textureSample(picture, how, vec2f(at.x / 2 + 1, 0.5)).bgra;
          }')
        source.sampler = create(:Sampler, address_mode_u: GPU::ADDRESS_MODE_MIRROR_REPEAT)
        bindings = group(swap.get_bind_group_layout(0), source.texture_view, source.sampler)
        [Color.new(255, 0, 0), Color.new(255, 0, 100, 51)].each do |color|
          render(onto(target), swap) do |pass|
            pass.set_bind_group(0, bindings)
            pass.draw(3)
            source.set_pixel(0, 0, color) # it counts until the commands are submitted
          end
          show top_row(target)
        end

        texels = buffer(GPU::MAP_READ, 256)
        submit { |encoder| encoder.copy_texture_to_buffer(source.texture, 0, 0, 0, texels, 256, 1, 2, 1) }
        show texels.read(0, 4).bytes

        target.set_pixel(0, 0, Color.new(201, 102, 3, 2))
        GPU.queue.write_texture(target.texture, 0, 1, 0, 1, 1, [0, 255, 0, 255].pack('C*'))
        show top_row(target)
        submit { |encoder| encoder.copy_texture_to_texture(target.texture, 0, 1, 0, source.texture, 0, 0, 0, 1, 1) }
        submit { |encoder| encoder.copy_buffer_to_texture(texels, 0, 0, source.texture, 0, 1, 0, 1, 1) }
        show top_row(source)

        fill = create(:ComputePipeline, module: shader('
          @group(0) @binding(0) var picture: texture_storage_2d<rgba8unorm, write>;
          @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) x: u32) {
            textureStore(picture, vec2u(x, 0), vec4f(f32(x), 0, f32(1 - x), 1));
          }'))
        view = target.texture_view
        compute(fill, view)
        show top_row(target)
        target.dispose
        Graphics.update
        compute(fill, view)
    """
    assert shown(rpg, script, backend) == [
        [CLEAR, BLUE],
        [CLEAR, [100, 0, 255, 51]],
        [51, 0, 20, 51],
        [[201, 102, 3, 2], GREEN],
        [GREEN, [255, 0, 100, 51]],
        [BLUE, RED],
    ]


def test_each_format_of_colour_has_the_size_that_its_name_says(rpg):
    script = """
        GPU.constants.grep(/\\ATEXTURE_FORMAT_[RB]/).grep_v(/16_[US]NORM/).each do |name|
          texture = create(:Texture, format: GPU.const_get(name), width: 2, height: 2,
                                     usage: GPU::TEXTURE_COPY_SRC | GPU::TEXTURE_COPY_DST)
          GPU.queue.write_texture(texture, 0, 0, 0, 2, 2, (1..64).to_a.pack('C*'))
          rows = buffer(GPU::MAP_READ, 512)
          submit { |encoder| encoder.copy_texture_to_buffer(texture, 0, 0, 0, rows, 256, 2, 2, 2) }
          show [name.to_s, rows.read(0, 256).count("^\\0") / 2, rows.read(256, 4).ord / 2]
        end
    """
    found = shown(rpg, script)
    assert len(found) == 37
    for name, written, second_row in found:
        channels, bits = re.match(r"TEXTURE_FORMAT_([RGBA]+)(\d+)", name).groups()
        size = 4 if bits in ("9", "10", "11") else len(channels) * int(bits) // 8
        assert (written, second_row) == (size, size), name


MISTAKES = {
    "GPUBuffer.new": "TypeError: allocator undefined",
    "GPU.create_buffer(GPUTextureDescriptor.new)": "TypeError: can't convert .* into GPUBufferDescriptor",
    "described(:Buffer, size: -1)": "RangeError: the integer must be from 0 to 18446744073709551615",
    "described(:Texture, width: 1 << 32)": "RangeError: the integer must be from 0 to 4294967295",
    "buffer(0, 1 << 40)": "size must be from 0 to 268435456",
    "buffer(1 << 20, 4)": "is not made of GPU::MAP_READ, GPU::MAP_WRITE",
    "buffer(GPU::STORAGE, 4).read(0, 4)": "usage lacks GPU::MAP_READ",
    "buffer(GPU::MAP_READ, 16).read(8, 12)": "12 bytes at offset 8 don't fit in the buffer, which has 16",
    "buffer(0, 'abc')": "size must be a multiple of 4, not 3",
    "create(:Texture, usage: 4)": r"0 is not one of the constants GPU::TEXTURE_FORMAT_\*",
    "create(:Texture, usage: 4, format: GPU::TEXTURE_FORMAT_R16_UNORM)": "no textures of .*R16_UNORM",
    "create(:Texture, usage: 4, format: RGBA, width: 8192, height: 8192, depth_or_array_layers: 2)": "256 MB",
    "create(:Sampler, mag_filter: 9)": "9 is not one of GPU::FILTER_MODE_NEAREST, GPU::FILTER_MODE_LINEAR",
    "create(:Sampler, lod_max_clamp: Float::NAN)": "lod_max_clamp must be finite",
    "create(:ShaderModule, label: 'waves', code: \"\\nfn f() { nothing(); }\")": "waves:2: .*nothing",
    "shader('fn f() { let x = ' + '(' * 50_000)": "shader:1: ",
    "create(:ComputePipeline)": "the descriptor has no module",
    "create(:RenderPipeline, vertex_module: shader(COVER))": 'no vertex entry point "main"; it has "cover"',
    "create(:BindGroup, layout: create(:BindGroupLayout) { |it| it.add_uniform(0, 1) })": "make the bind group: ",
    "submit { |it| it.begin_render_pass(GPURenderPassDescriptor.new) }": "the descriptor has no attachment",
    "submit { |it| it.begin_compute_pass }": "has a pass that is still open",
    "submit { |it| it.begin_compute_pass.tap(&:end).dispatch_workgroups(1) }": "the pass has ended",
    "submit { |it| it.begin_compute_pass.tap { |pass| pass.dispatch_workgroups(1) }.end }": "pipeline must be set",
    "submit { |it| it.finish }": "the encoder has finished",
    "submit { |it| it.pop_debug_group }": "no debug group to pop",
    "submit { |it| it.clear_buffer(b = buffer(0, 4), 0, 4); b.destroy }": "the buffer has been destroyed",
    "submit { |it| it.clear_buffer(b = buffer(1, 4), 0, 4); b.map_async(1, 0, 4) }": "buffer that is mapped",
    "GPU.create_command_encoder.finish.then { |it| 2.times { GPU.queue.submit(it) } }": "submitted already",
    "GPU.queue.write_texture(Bitmap.new(2, 2).texture, 0, 1, 0, 2, 1, 'x' * 8)": "2×1 texels at 1, 0 don't fit",
    "Bitmap.new(1, 1).tap(&:dispose).texture": "disposed bitmap",
    "Bitmap.new(9000, 1).texture": "from 1 to 8192",
    "l = create(:BindGroupLayout) { |it| it.add_uniform(0, 1) }; b = buffer(GPU::UNIFORM, 16); "
    "Array.new(70_000) { GPU.create_bind_group(d ||= described(:BindGroup, layout: l) { |it| it.add_buffer(0, b) }) }": (
        "can hold 30000"
    ),
}


def test_a_mistake_raises_an_error_that_names_it_and_the_game_goes_on(rpg):
    script = "".join(f"refusal {{ {mistake} }}\n" for mistake in MISTAKES)
    script += "GC.start; Graphics.update; puts buffer(GPU::MAP_READ, 'fine').read(0, 4)"
    *errors, last = rpg.output(script, "--preload", KIT)
    assert last == "fine"
    for (mistake, expected), error in zip(MISTAKES.items(), errors, strict=True):
        assert re.match(expected if "Error: " in expected else f"RGSSError: .*{expected}", error), (
            mistake,
            error,
        )


def test_a_descriptor_keeps_what_it_is_given_and_copies_apart(rpg):
    script = """
        code = shader(COVER)
        first = described(:RenderPipeline, vertex_module: code, label: 'first')
        second = first.dup
        first.label = 'changed'
        kept = described(:ComputePipeline, module: shader(COVER))
        GC.start
        show second.vertex_module.equal?(code), second.label, second.layout.nil?, kept.module.class.name
        show GPUTextureViewDescriptor.new.mip_level_count, GPU::TEXTURE_VIEW_DIMENSION_CUBE, GPU::COLOR_WRITE_MASK_ALL
    """
    assert shown(rpg, script) == [True, "first", True, "Molt::GPUShaderModule", 0xFFFFFFFF, 4, 15]


def test_a_game_may_have_the_same_names_for_things_of_its_own(rpg):
    script = """
        class GPU < Array; end
        module GPUBuffer; SIZE = 3; end
        class Bitmap; attr_accessor :texture; end
        bitmap = Bitmap.new(1, 1)
        bitmap.texture = 'mine'
        puts GPU.new(2).size, GPUBuffer::SIZE, bitmap.texture, Molt::GPU.queue.class
    """
    assert rpg.output(script) == ["2", "3", "mine", "Molt::GPUQueue"]


@each_backend
@pytest.mark.parametrize("seed", range(int(os.environ.get("MOLT_FUZZ_SEEDS", "1"))))
def test_no_changed_argument_or_order_of_calls_crashes(rpg, backend, seed):
    rounds = 150
    script = (KIT.parent / "fuzz.rb").read_text()
    result = rpg.run(script, "--preload", KIT, *backend_flags(backend), "--", seed, rounds)
    assert result.returncode == 0, result.stderr
    when_valid, submitted, refused = map(int, re.findall(r"\d+", result.stdout))
    assert when_valid == 0 and submitted > rounds * 2 and refused > rounds
