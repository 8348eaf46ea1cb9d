# frozen_string_literal: true

# A window with a line of text, which opens afresh for each one.
class Notice < Window
  def initialize
    super(48, Graphics.height - 64, Graphics.width - 96, 52)
    self.windowskin = Art.windowskin
    self.back_opacity = 224
    self.contents = Bitmap.new(width - (2 * padding), height - (2 * padding))
    contents.font.size = 20
    contents.font.color.set(255, 240, 205)
  end

  def say(text)
    contents.clear
    contents.draw_text(contents.rect, text, 1)
    self.openness = 0
  end

  def update
    super
    self.openness += 32
  end
end
