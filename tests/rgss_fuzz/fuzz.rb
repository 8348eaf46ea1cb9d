# frozen_string_literal: true

# Makes each call with valid arguments, then with one or two that are hostile, and draws frames in between.
# Any of them may raise, and none may crash or hang. ARGV has the seed, and the tries for each call.
#
# It writes each call to the file `trace` before making it, and at the end to `tally` how each fared.
class Fuzz
  Score = Struct.new(:tries, :successes, :error)
  # What a C++ library says when the engine has not checked first.
  UNCHECKED = /std::|_M_|::at\b|basic_string|bad[ _](variant|optional|alloc|function)|allocate memory/n
  SCREEN = Molt::Native.screen_size

  def initialize(calls)
    @calls = calls
    @scores = Hash.new { |all, id| all[id] = Score.new(0, 0) }
    @trace = File.open('trace', 'wb').tap { |file| file.sync = true }
  end

  def run(tries)
    @calls.each { |call| 1000.times { break if try(call, 0) } }
    turns = @calls.flat_map { |call| [call] * (call.plain? ? 1 : tries) * (call.drawn? ? 2 : 1) }
    turns.shuffle(random: CHANCE).each do |call|
      somewhere do
        try(call, call.slow? ? 1 : pick([0, 1, 1, 1, 1, 2]))
        frame if one_in?(call.drawn? ? 6 : 100)
      end
      collect if one_in?(300)
    end
    File.binwrite('tally', @scores.map { |id, score| "#{[id, *score].join("\t")}\n" }.join)
  end

  private

  # VX Ace's events run in fibers, and some scripts start threads.
  def somewhere(&)
    case some(40)
    when 0 then Fiber.new(&).resume
    when 1 then Thread.new(&).join
    else yield
    end
  end

  def try(call, harms)
    @trace.write("#{call.id} ")
    all = []
    return unless attempt('preparing') do
      all << call.receiver
      all.concat(call.arguments(all[0]))
      harm(call, all, harms) if harms.positive?
    end

    @trace.write("#{all.map { |value| shown(value) }.join(', ')}\n")
    attempt(call.id) { use(call.run(all[0], all.drop(1))) }.tap { use(all[0]) }
  end

  # `all` has the receiver first, and then the arguments.
  def harm(call, all, count)
    victims = all.dup
    places = all.length > 1 && !one_in?(6) ? (1...all.length).to_a.sample(count, random: CHANCE) : []
    all[0] = Hostile.object(all[0]) if places.empty? && all[0] && !all[0].is_a?(Module)
    places.each do |place|
      value = Hostile.instead_of(all[place], victims)
      all[place] = value unless call.slow? && takes_long?(value)
    end
    return if !one_in?(40) || call.id == 'Kernel.rgss_stop'

    one_in?(2) ? all.push(pick(Hostile::WRONG)) : all.slice!(1)
  end

  def takes_long?(value) = (value in Integer | Float) && value > 8 && value < 1 << 64

  def use(object)
    case object
    when Molt::GPUObject then attempt('GPU use') { GpuKit.use(Pool.keep(object)) }
    when Molt::Disposable, Table, Rect, Color, Tone, Font, Molt::Effect then Pool.keep(object)
    end
  end

  # Whether the block ran to its end.
  def attempt(id)
    score = @scores[id]
    score.tries += 1
    catch(:away) do
      yield
      score.successes += 1
    end
  rescue StandardError, SyntaxError => e
    score.error = "#{e.class}: #{e.message.b[/.{0,200}/n]}".b.delete("\t\r")
    raise if UNCHECKED.match?(e.message.b)
  end

  # Afterwards the screen is put right, so that the next frames have something to draw.
  def frame
    @trace.write("a frame\n")
    attempt('preparing') { Pool::NODES.each { |kind| Pool.live(kind) if one_in?(4) } }
    attempt('frames') { Graphics.update }
    Molt::Native.resize_screen(*SCREEN)
    attempt('thaws') { Graphics.transition(0) }
    Graphics.brightness = 255 if Graphics.respond_to?(:brightness)
  end

  def collect
    @trace.write("a collection\n")
    one_in?(4) ? GC.compact : GC.start(immediate_sweep: one_in?(2), immediate_mark: one_in?(2))
  end

  def shown(value)
    case value
    when String then value.byteslice(0, 40).b.inspect
    when Numeric, Symbol, Rect, Color, Tone, Module, Hostile::Sly, nil, true, false then value.inspect
    when Molt::Vector2, Molt::Vector3, Molt::Vector4 then value.to_a.inspect
    when Molt::Disposable then "#{'disposed ' if value.disposed?}#{value.class}"
    when Object then value.class
    end
  end
end

# The reference leaves out DL, which is Ruby 1.9's and not RGSS's.
def calls_of_dl
  [DL, *DL.constants.sort.map { |name| DL.const_get(name) }.grep(Class)].flat_map do |scope|
    own = scope.instance_methods(false) + scope.private_instance_methods(false).grep(:initialize)
    methods = scope.singleton_methods(false).sort.map { |name| ['.', scope.method(name)] } +
              own.sort.map { |name| ['#', scope.instance_method(name)] }
    methods.reject { |_, method| method.source_location.nil? }.map do |mark, method|
      Call.new(scope.name, mark, method.name, [method.parameters.map do |kind, name|
                                                 [name, '', kind == :opt]
                                               end])
    end
  end
end

calls = REFERENCE.map { |row| Call.new(*row) } + WindowsCall.all + OldCall.all
calls += calls_of_dl if Molt::Native.version == 3
Fuzz.new(calls).run(ARGV[1].to_i)
