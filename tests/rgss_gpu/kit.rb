# frozen_string_literal: true

# Short ways to say what the GPU tests need.

RGBA = GPU::TEXTURE_FORMAT_RGBA8_UNORM
ALL = 0xffffffffffffffff

# A triangle that covers its target.
COVER = <<~WGSL
  @vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
  }
WGSL

def described(kind, **fields)
  descriptor = Molt.const_get("GPU#{kind}Descriptor").new
  fields.each { |name, value| descriptor.send(:"#{name}=", value) }
  yield descriptor if block_given?
  descriptor
end

def maker_of(kind) = :"create#{kind.to_s.gsub(/[A-Z]/) { |letter| "_#{letter.downcase}" }}"
def create(kind, ...) = GPU.send(maker_of(kind), described(kind, ...))

# `data` is bytes, or a size.
def buffer(usage, data)
  made = create(:Buffer, usage: usage | GPU::COPY_DST, size: data.is_a?(String) ? data.bytesize : data)
  GPU.queue.write_buffer(made, 0, data) if data.is_a?(String)
  made
end

def shader(code) = create(:ShaderModule, code: code)

def render_pipeline(code, **fields)
  both = shader(code)
  create(:RenderPipeline, vertex_module: both, fragment_module: both, vertex_entry_point: '',
                          fragment_entry_point: '', **fields) do |descriptor|
    descriptor.add_color_target(RGBA)
    yield descriptor if block_given?
  end
end

def group(layout, *items)
  adders = { GPUBuffer => :add_buffer, GPUTextureView => :add_texture, GPUSampler => :add_sampler }
  create(:BindGroup, layout: layout) do |descriptor|
    items.each_with_index { |item, binding| descriptor.send(adders.fetch(item.class), binding, item) }
  end
end

def submit
  encoder = GPU.create_command_encoder
  yield encoder
  GPU.queue.submit(encoder.finish)
end

def compute(pipeline, *items, groups: [1])
  submit do |encoder|
    pass = encoder.begin_compute_pass
    pass.set_pipeline(pipeline)
    pass.set_bind_group(0, group(pipeline.get_bind_group_layout(0), *items))
    pass.dispatch_workgroups(*groups)
    pass.end
  end
end

def onto(bitmap, load_op = GPU::CLEAR)
  described(:RenderPass) do |pass|
    pass.add_color_attachment(bitmap.texture_view, load_op, GPU::STORE, 0, 0, 0, 0)
  end
end

def render(descriptor, pipeline)
  submit do |encoder|
    pass = encoder.begin_render_pass(descriptor)
    pass.set_pipeline(pipeline)
    yield pass
    pass.end
  end
end

def pixel(bitmap, column, row)
  color = bitmap.get_pixel(column, row)
  [color.red, color.green, color.blue, color.alpha].map(&:to_i)
end

def top_row(bitmap) = Array.new(bitmap.width) { |column| pixel(bitmap, column, 0) }

def show(*values) = values.each { |value| puts value.inspect }

def refusal
  yield
  puts 'accepted'
rescue StandardError => e
  puts "#{e.class}: #{e.message.lines.first.chomp}"
end
