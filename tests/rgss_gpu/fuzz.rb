# frozen_string_literal: true

# Runs a valid use of each GPU call again and again, with some arguments changed and some calls dropped,
# repeated or out of turn. Any of them may raise, and none may crash. ARGV has the seed and the number of
# rounds.

CHANCE = Random.new(ARGV[0].to_i)
NUMBERS = [*0..8, 12, 16, 24, 32, 64, 255, 256, 512, 1000, 8193, (2**31) - 1, 2**31, (2**32) - 1, ALL].freeze
REALS = [0, 1, -1, 0.5, 1e30, 1e300, Float::NAN, Float::INFINITY].freeze
TEXTS = ['', 'main', 'cover', "\xff\0".b, 'abc', 'x' * 1024].freeze
# A large number of these is valid, and takes for ever.
SLOW = %i[draw draw_indexed draw_indirect draw_indexed_indirect dispatch_workgroups].freeze

CODE = <<~WGSL
  @group(0) @binding(0) var<uniform> tint: vec4f;
  @group(0) @binding(1) var picture: texture_2d<f32>;
  @group(0) @binding(2) var how: sampler;
  @group(0) @binding(0) var<storage, read_write> numbers: array<u32>;
  @vertex fn corner(@location(0) at: vec2f) -> @builtin(position) vec4f { return vec4f(at, 0, 1); }
  @fragment fn paint() -> @location(0) vec4f { return tint * textureSample(picture, how, vec2f()); }
  @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { numbers[id.x] += 1; }
WGSL

# Makes the calls of one round.
class Round
  TALLY = Hash.new(0)
  MADE = Hash.new { |all, kind| all[kind] = [] }

  def initialize(rate) = @rate = rate

  def other(value, name)
    return value.is_a?(Integer) ? CHANCE.rand(9) : value if SLOW.include?(name)

    case value
    when Integer then pick([pick(NUMBERS), CHANCE.rand(50), value ^ (1 << CHANCE.rand(6))])
    when Float then pick(REALS)
    when String then pick(TEXTS)
    when true, false then !value
    else pick([nil, *MADE[value.class]])
    end
  end

  def pick(list) = list.sample(random: CHANCE)
  def now? = CHANCE.rand < @rate

  # Gives the result, or if the call fails an earlier one of that name.
  def call(target, name, *arguments)
    call(pick(MADE[target.class]) || target, name, *arguments) if now?
    return MADE[name].last if now?

    result = target.send(name, *arguments.map { |argument| now? ? other(argument, name) : argument })
    TALLY[name] += 1
    [result.class, name].each { |key| MADE[key] = MADE[key].last(11) << result } if result.is_a?(GPUObject)
    result
  rescue RGSSError, TypeError, RangeError, NoMethodError
    TALLY[:refused] += 1
    MADE[name].last
  end

  def describe(kind, *calls, **fields)
    described(kind) do |descriptor|
      { label: 'a label', **fields }.each { |name, value| call(descriptor, :"#{name}=", value) }
      calls.each { |each_call| call(descriptor, *each_call) }
    end
  end

  def make(kind, ...) = call(GPU, maker_of(kind), describe(kind, ...))

  def texture(format, usage, samples = 1)
    made = make(:Texture, format:, usage:, width: 8, height: 8, dimension: 2, depth_or_array_layers: 1,
                          mip_level_count: 1, sample_count: samples)
    part = describe(:TextureView, format: 0, dimension: 0, aspect: 0, base_mip_level: 0, mip_level_count: 1,
                                  base_array_layer: 0, array_layer_count: 1)
    [made, call(made, :create_view, part)]
  end

  def resources
    @data, @spare = Array.new(2) { make(:Buffer, size: 2048, usage: 1023, mapped_at_creation: false) }
    @picture, @view = texture(RGBA, 23)
    _, @samples = texture(RGBA, 16, 4)
    _, @depth = texture(GPU::TEXTURE_FORMAT_DEPTH24_PLUS_STENCIL8, 16, 4)
    @bitmap = Bitmap.new(8, 8)
    @sampler = make(:Sampler, address_mode_u: 1, address_mode_v: 2, address_mode_w: 3, mag_filter: 2,
                              min_filter: 2, mipmap_filter: 2, lod_min_clamp: 0.0, lod_max_clamp: 4.0,
                              compare: 0, max_anisotropy: 2)
    call(GPU.queue, :write_buffer, @data, 0, [-1, -1, 3, -1, -1, 3].pack('e*'))
    call(GPU.queue, :write_texture, @picture, 0, 0, 0, 2, 2, 'x' * 64, 16, 2)
    starts = Array.new(3) { now? ? pick(NUMBERS) : 0 }
    @counts = buffer(GPU::INDIRECT | GPU::INDEX, [now? ? 900 : 3, now? ? 40 : 1, *starts].pack('V*'))
  end

  def pipelines
    code = make(:ShaderModule, code: CODE, entry_point: 'main')
    layout = make(:BindGroupLayout, [:add_uniform, 0, 2], [:add_texture, 1, 2, 2, 2], [:add_sampler, 2, 2, 2])
    @group = make(:BindGroup, [:add_buffer_range, 0, @data, 256, 16], [:add_texture, 1, @view],
                  [:add_sampler, 2, @sampler], layout:)
    @render = make(:RenderPipeline, [:set_vertex_buffer, 0, 8, 1], [:add_vertex_attribute, 0, 0, 29, 0],
                   [:add_color_target, RGBA, 15], [:set_color_blend, 0, 1, 2, 6, 1, 2, 12],
                   [:set_depth_stencil, 47, true, 2, 0, 0.0, 0.0], [:set_stencil_front, 8, 1, 1, 3],
                   [:set_stencil_back, 8, 1, 1, 3], [:set_stencil_masks, 255, 255],
                   [:set_primitive, 4, 1, 1, 0], [:set_multisample, 4, 15, false],
                   layout: make(:PipelineLayout, [:add_bind_group_layout, layout]), vertex_module: code,
                   fragment_module: code, vertex_entry_point: 'corner', fragment_entry_point: 'paint')
    storage = make(:BindGroupLayout, [:add_storage, 0, 4, false])
    @compute = make(:ComputePipeline, module: code, entry_point: 'main',
                                      layout: make(:PipelineLayout, [:add_bind_group_layout, storage]))
    @storage = make(:BindGroup, [:add_buffer, 0, @spare], layout: call(@compute, :get_bind_group_layout, 0))
  end

  def record(*calls, pass: nil)
    encoder = call(GPU, :create_command_encoder)
    target = pass ? call(encoder, *pass) : encoder
    calls.each { |each_call| call(target, *each_call) }
    commands = call(encoder, :finish)
    call(pick([@data, @spare, @picture]), :destroy) if now?
    call(@data, :map_async, 1, 0, 16) if now?
    call(GPU.queue, :submit, commands)
  end

  def passes
    targets = describe(:RenderPass, [:add_color_attachment, @samples, 2, 1, 0.0, 0.0, 0.0, 1.0],
                       [:set_color_resolve, @bitmap.texture_view],
                       [:set_depth_stencil_attachment, @depth, 2, 1, 1.0, 2, 1, 0, false, false])
    record([:set_pipeline, @render], [:set_bind_group, 0, @group], [:set_vertex_buffer, 0, @data, 0],
           [:set_index_buffer, @counts, 2, 0], [:set_viewport, 0.0, 0.0, 8.0, 8.0, 0.0, 1.0],
           [:set_scissor_rect, 0, 0, 8, 8], [:set_stencil_reference, 1],
           [:set_blend_constant, 0.0, 0.0, 0.0, 1.0], [:draw, 3, 1, 0, 0], [:draw_indexed, 3, 1, 0, 0, 0],
           [:draw_indirect, @counts, 0], [:draw_indexed_indirect, @counts, 0], [:end],
           pass: [:begin_render_pass, targets])
    record([:push_debug_group, 'a'], [:set_pipeline, @compute], [:set_bind_group, 0, @storage],
           [:dispatch_workgroups, 2, 1, 1], [:pop_debug_group], [:end], pass: [:begin_compute_pass])
  end

  def copies
    record([:copy_buffer_to_buffer, @data, 0, @spare, 16, 16], [:clear_buffer, @spare, 0, 8],
           [:resolve_query_set, make(:QuerySet, type: 1, count: 2), 0, 2, @spare, 256],
           [:insert_debug_marker, 'a'])
    record([:copy_buffer_to_texture, @data, 256, 8, @picture, 0, 0, 0, 8, 8, 1])
    record([:copy_texture_to_buffer, @picture, 0, 0, 0, @spare, 256, 8, 8, 8, 1])
    record([:copy_texture_to_texture, @picture, 0, 0, 0, @bitmap.texture, 0, 0, 0, 8, 8, 1])
    [[:read, 0, 16], [:map_async, 2, 8, 16], [:write, 8, 'abcd'], [:unmap]].each { |one| call(@spare, *one) }
  end

  def run = %i[resources pipelines passes copies].each { |part| send(part) }
end

Round.new(0).run
puts "refused when all is valid: #{Round::TALLY[:refused]}"
ARGV[1].to_i.times { Round.new([0.005, 0.02, 0.06].sample(random: CHANCE)).run }
puts "submitted: #{Round::TALLY[:submit]}", "refused: #{Round::TALLY[:refused]}"
