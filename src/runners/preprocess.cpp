#include "runners/preprocess.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <cstring>
#include <string>

namespace {

class includer : public glslang::TShader::Includer {
  public:
    includer(check_includer *find, void *context) : find_(find), context_(context) {}

    IncludeResult *includeSystem(const char *name, const char *from, size_t depth) override {
        int32_t file = 0;
        const char *text = depth < 64 ? find_(context_, name, std::stoi(from), &file) : nullptr;
        return text != nullptr
                   ? new IncludeResult(std::to_string(file), text, std::strlen(text), nullptr)
                   : nullptr;
    }

    void releaseInclude(IncludeResult *result) override {
        delete result;
    }

  private:
    check_includer *find_;
    void *context_;
};

} // namespace

bool check_preprocess(const char *text, bool is_hlsl, check_includer *include, void *context,
                      char **output) {
    static const bool is_ready = glslang::InitializeProcess();
    const char *const name = "-1";
    glslang::TShader shader(EShLangFragment);
    shader.setStringsWithLengthsAndNames(&text, nullptr, &name, 1);
    const auto messages = static_cast<EShMessages>(EShMsgOnlyPreprocessor | EShMsgRelaxedErrors |
                                                   EShMsgSuppressWarnings |
                                                   (is_hlsl ? EShMsgReadHlsl : EShMsgDefault));
    includer files(include, context);
    std::string result;
    const bool done = is_ready && shader.preprocess(GetDefaultResources(), 450, ENoProfile, false,
                                                    false, messages, &result, files);
    *output = strdup(done ? result.c_str() : shader.getInfoLog());
    return done;
}
