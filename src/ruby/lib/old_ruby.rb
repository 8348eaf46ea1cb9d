# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Runs what was written for Ruby 1.8 (XP and VX) and 1.9 (VX Ace). ruby/old/ has the parts that are in C.
    module OldRuby
      EIGHTEEN = Native.version < 3
      # Ruby's own folders, before a game adds any.
      LIBRARY = $LOAD_PATH.select { |folder| folder.start_with?('/') }.map { |folder| "#{folder}/" }.freeze
      ['<molt>', '<internal:', *LIBRARY].each { |prefix| Native.mark_library(prefix) }

      MAGIC_ENCODING = /\A#.*coding *[:=] *(?:ascii-8bit|binary)\b/i
      REMEMBERED_EVALS = 500
      @evals = {}

      class << self
        # Gives something whose `eval` runs the script at the top level. Lines keep their numbers.
        def compile(source, name)
          source = Ancestry.without_object(as_text(source))
          code = compile_public(source, name)
          unless code
            source = Repairs.apply(source, nil)
            # An error quotes the source, so it must come from the script's own lines alone.
            code = compile_public(source, name) || RubyVM::InstructionSequence.compile(source, name)
          end
          Characters.notice(source) if EIGHTEEN
          Superclasses.watch(source, code) if EIGHTEEN
          ObjectScope.needed?(source, code) ? ObjectScope.new(source, name) : code
        end

        # For a string that `eval` has refused, perhaps in every frame. Nil if that can't be helped.
        def repair_eval(source, scope)
          @evals.clear if @evals.size >= REMEMBERED_EVALS
          locals = scope.local_variables
          repaired = @evals[[source.dup, locals]] ||= Repairs.apply(as_text(source), locals)
          repaired unless repaired.b == source.b
        end

        # Sends a method to one of the C functions of ruby/old/. The block is the old form, if that needs one.
        def divert(owner, *names, to: :old_for_games, &old)
          names.each do |name|
            modern_name, old_name = %w[modern old].map { |form| :"#{form} #{name}" }
            hidden = owner.private_method_defined?(name)
            owner.alias_method(modern_name, name)
            owner.define_method(old_name) { |*given, &block| old.call(self, name, *given, &block) } if old
            Native.divert(owner, name, to, modern_name, old_name)
            owner.send(:private, modern_name, *(old_name if old), *(name if hidden))
          end
        end

        # Each global function is a method of `Kernel` too.
        def divert_global(...)
          divert(Kernel, ...)
          divert(Kernel.singleton_class, ...)
        end

        # Calls today's form of a diverted method.
        def modern(object, name, ...) = object.__send__(:"modern #{name}", ...)

        private

        def as_text(source) = source.b.delete_prefix("\xEF\xBB\xBF".b).force_encoding(Encoding::UTF_8)

        # RGSS runs a script by `eval`, where a method defined at the top level is public.
        def compile_public(source, name)
          encoding = !EIGHTEEN && source.b.match?(MAGIC_ENCODING) ? 'binary' : 'utf-8'
          RubyVM::InstructionSequence.compile("# coding: #{encoding}\npublic\n#{source}", name, name, -1)
        rescue SyntaxError, ArgumentError # the second, if the message would quote a zero byte
          nil
        end
      end

      divert_global(:eval, to: :evaluate)
      divert(BasicObject, :instance_eval, to: :evaluate_in_object)
      divert(Module, :class_eval, :module_eval, to: :evaluate_in_module)
    end
  end
end

parts = %w[source repairs literals object_scope removed changed procs constants stray_bytes backtraces]
parts += %w[eighteen characters superclasses] if Molt::Native::OldRuby::EIGHTEEN
parts.each { |part| Molt::Native.library("old_ruby/#{part}") }
