# frozen_string_literal: true

# Valid GPU objects, and a use for each, since a wrong value meets the driver only then.
module GpuKit
  CODE = <<~WGSL.freeze
    #{COVER}
    @group(0) @binding(0) var<storage, read_write> numbers: array<u32>;
    @fragment fn paint() -> @location(0) vec4f { return vec4f(1); }
    @fragment fn count() -> @location(0) vec4f { return vec4f(f32(numbers[0])); }
    @compute @workgroup_size(1) fn main() { numbers[0] += 1; }
  WGSL
  # Never INDIRECT: whatever is written to such a buffer may be a draw of billions.
  USAGE = 1023 - GPU::INDIRECT
  @encoders = ObjectSpace::WeakKeyMap.new

  class << self
    def code = @code ||= shader(CODE)
    def drawing = @drawing ||= GPU.create_render_pipeline(painting('paint'))
    def computing = @computing ||= make(Molt::GPUComputePipeline)
    def counts = buffer(GPU::INDIRECT | GPU::INDEX, [3, 1, 0, 0, 0, 0].pack('V*'))

    def make(kind)
      name = kind.name.delete_prefix('Molt::GPU')
      return descriptor(name.delete_suffix('Descriptor')) if name.end_with?('Descriptor')

      case name
      when 'Queue' then GPU.queue
      when 'CommandEncoder' then GPU.create_command_encoder
      when 'CommandBuffer' then GPU.create_command_encoder.finish
      when 'TextureView' then one_in?(2) ? Bitmap.new(8, 8).texture_view : make(Molt::GPUTexture).create_view
      when 'RenderPassEncoder' then render_pass(descriptor('RenderPass'))
      when 'ComputePassEncoder' then compute_pass
      else GPU.send(maker_of(name), descriptor(name))
      end
    end

    def use(object)
      case object
      when Molt::GPURenderPassEncoder, Molt::GPUComputePassEncoder
        object.is_a?(Molt::GPUComputePassEncoder) ? object.dispatch_workgroups(1) : object.draw(3)
        object.end
        use(@encoders[object])
      when Molt::GPUCommandEncoder then GPU.queue.submit(object.finish)
      when Molt::GPURenderPassDescriptor then use(render_pass(object))
      when Molt::GPUTextureViewDescriptor then make(Molt::GPUTexture).create_view(object)
      when Molt::GPUTextureView then use(described(:RenderPass) { _1.add_color_attachment(object, 2, 1) })
      else
        maker = maker_of(object.class.name.to_s[/GPU(\w+)Descriptor/, 1])
        Pool.keep(GPU.send(maker, object)) if GPU.respond_to?(maker)
      end
    end

    private

    def descriptor(name)
      case name
      when 'Buffer' then described(name, size: 2048, usage: USAGE)
      when 'Texture' then described(name, format: RGBA, usage: 23, width: 8, height: 8)
      when 'QuerySet' then described(name, type: 1, count: 4)
      when 'ShaderModule' then described(name, code: CODE)
      when 'ComputePipeline' then described(name, module: code)
      when 'BindGroup'
        described(name, layout: computing.get_bind_group_layout(0)) do
          _1.add_buffer(0, make(Molt::GPUBuffer))
        end
      when 'RenderPipeline' then painting('count')
      when 'RenderPass' then described(name) { _1.add_color_attachment(make(Molt::GPUTextureView), 2, 1) }
      else described(name)
      end
    end

    def painting(entry)
      described(:RenderPipeline, vertex_module: code, fragment_module: code, vertex_entry_point: 'cover',
                                 fragment_entry_point: entry) { _1.add_color_target(RGBA) }
    end

    def pass(*call)
      encoder = GPU.create_command_encoder
      encoder.send(*call).tap { |pass| @encoders[pass] = encoder }
    end

    def render_pass(descriptor)
      pass(:begin_render_pass, descriptor).tap do |pass|
        pass.set_pipeline(drawing)
        pass.set_index_buffer(counts, 2)
      end
    end

    def compute_pass
      pass(:begin_compute_pass).tap do |pass|
        pass.set_pipeline(computing)
        pass.set_bind_group(0, make(Molt::GPUBindGroup))
      end
    end
  end
end
