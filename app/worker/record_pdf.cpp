#include "app/worker/record_pdf.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>
#include <memory>

#include "base/error.h"
#include "media/decode/decoders.h"

namespace saccade {

// Cairo draws, and Pango sets the text, in whichever installed fonts have its scripts.
namespace {

constexpr double kPageWidth = 595.28, kPageHeight = 841.89, kMargin = 42, kGap = 14;
constexpr double kTextWidth = kPageWidth - 2 * kMargin;

struct Style {
  double size = 10;
  bool bold = false;
  cv::Vec3d ink{0.1, 0.1, 0.1};
  int most_lines = 3;  ///< So that nothing pushes the rest off the page.
};
const cv::Vec3d kGreyInk{0.38, 0.38, 0.38};

class Sheet {
 public:
  explicit Sheet(std::string& bytes) {
    const auto append = [](void* target, const unsigned char* data, unsigned size) {
      static_cast<std::string*>(target)->append(reinterpret_cast<const char*>(data), size);
      return CAIRO_STATUS_SUCCESS;
    };
    surface_.reset(cairo_pdf_surface_create_for_stream(append, &bytes, kPageWidth, kPageHeight));
    cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_TITLE, "Diabetic eye screening result");
    pen_.reset(cairo_create(surface_.get()));
  }

  /// Returns where the text ends.
  double write(const std::string& text, double x, double y, double width, const Style& style = {}) {
    const std::unique_ptr<PangoLayout, decltype(&g_object_unref)> layout(
        pango_cairo_create_layout(pen_.get()), g_object_unref);
    PangoFontDescription* font =
        pango_font_description_from_string(style.bold ? "Noto Sans,Sans Bold" : "Noto Sans,Sans");
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), font);
    pango_font_description_free(font);
    pango_context_set_round_glyph_positions(pango_layout_get_context(layout.get()), FALSE);
    pango_layout_set_width(layout.get(), pango_units_from_double(width));
    pango_layout_set_height(layout.get(), -style.most_lines);
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    pango_layout_set_auto_dir(layout.get(), FALSE);
    pango_layout_set_text(layout.get(), text.c_str(), -1);
    cairo_set_source_rgb(pen_.get(), style.ink[0], style.ink[1], style.ink[2]);
    cairo_move_to(pen_.get(), x, y);
    pango_cairo_show_layout(pen_.get(), layout.get());
    int height = 0;
    pango_layout_get_size(layout.get(), nullptr, &height);
    return y + pango_units_to_double(height);
  }

  void fill(cv::Rect2d box, const cv::Vec3d& colour) {
    cairo_set_source_rgb(pen_.get(), colour[0], colour[1], colour[2]);
    cairo_rectangle(pen_.get(), box.x, box.y, box.width, box.height);
    cairo_fill(pen_.get());
  }

  /// The JPEG goes into the file as it is, and must outlive this.
  void place(const std::string& jpeg, double x, double y, double side) {
    const cv::Size size = decode_jpeg(jpeg, {}).own_size;
    const Surface picture(cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.width, size.height),
                          cairo_surface_destroy);
    cairo_surface_set_mime_data(picture.get(), CAIRO_MIME_TYPE_JPEG,
                                reinterpret_cast<const unsigned char*>(jpeg.data()), jpeg.size(), nullptr,
                                nullptr);
    const double scale = side / std::max(size.width, size.height);
    cairo_save(pen_.get());
    cairo_translate(pen_.get(), x, y);
    cairo_scale(pen_.get(), scale, scale);
    cairo_set_source_surface(pen_.get(), picture.get(), 0, 0);
    cairo_paint(pen_.get());
    cairo_restore(pen_.get());
  }

  void finish() {
    cairo_surface_finish(surface_.get());
    for (const cairo_status_t status : {cairo_status(pen_.get()), cairo_surface_status(surface_.get())}) {
      if (status != CAIRO_STATUS_SUCCESS)
        throw Error("the page could not be drawn ({})", cairo_status_to_string(status));
    }
  }

 private:
  using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
  Surface surface_{nullptr, cairo_surface_destroy};
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen_{nullptr, cairo_destroy};
};

double write_identity(Sheet& sheet, const Json& identity, double y) {
  constexpr double kLabel = 72, kColumn = kTextWidth / 2;
  double bottom = y;
  for (std::size_t i = 0; const auto& [label, value] : identity.items()) {
    const double x = kMargin + (i % 2 == 0 ? 0 : kColumn);
    if (i++ % 2 == 0) y = bottom + 2;
    sheet.write(label, x, y, kLabel, {.ink = kGreyInk});
    bottom = std::max(bottom, sheet.write(value, x + kLabel, y, kColumn - kLabel - kGap, {.most_lines = 2}));
  }
  return bottom;
}

}  // namespace

std::string record_pdf(const Json& record, std::span<const std::string> pictures) {
  std::string bytes;
  Sheet sheet(bytes);
  double y = sheet.write(record.at("title"), kMargin, kMargin, kTextWidth, {.size = 17, .bold = true});
  y = write_identity(sheet, record.at("identity"), y + 6) + kGap;

  const std::string outcome = record.at("outcome");
  const cv::Vec3d ink = outcome == "urgent"  ? cv::Vec3d(0.7, 0.1, 0.1)
                        : outcome == "clear" ? cv::Vec3d(0.1, 0.4, 0.2)
                                             : cv::Vec3d(0.6, 0.33, 0);
  const double top = y;
  y = sheet.write(record.at("headline"), kMargin + kGap, y, kTextWidth - kGap,
                  {.size = 15, .bold = true, .ink = ink});
  for (const Json& line : record.at("lines")) y = sheet.write(line, kMargin + kGap, y + 2, kTextWidth - kGap);
  sheet.fill({kMargin, top, 4, y - top}, ink);

  constexpr double kSide = (kTextWidth - kGap) / 2;
  double bottom = y;
  for (std::size_t i = 0; const Json& panel : record.at("panels")) {
    const double x = kMargin + static_cast<double>(i) * (kSide + kGap);
    double below = sheet.write(panel.at("title"), x, y + kGap, kSide, {.size = 12, .bold = true}) + 4;
    if (const std::string& jpeg = pictures[i++]; jpeg.empty()) {
      sheet.fill({x, below, kSide, kSide}, cv::Vec3d::all(0.94));
      sheet.write("No picture", x + kGap, below + kGap, kSide, {.ink = kGreyInk});
    } else {
      sheet.place(jpeg, x, below, kSide);
    }
    below += kSide + 2;
    for (const Json& line : panel.at("lines"))
      below = sheet.write(line, x, below + 2, kSide, {.most_lines = 2});
    bottom = std::max(bottom, below);
  }
  sheet.write(record.at("legend"), kMargin, bottom + 8, kTextWidth, {.size = 8, .ink = kGreyInk});
  sheet.write(record.at("small_print"), kMargin, kPageHeight - kMargin - 30, kTextWidth,
              {.size = 8, .ink = kGreyInk, .most_lines = 4});
  sheet.finish();
  return bytes;
}

}  // namespace saccade
