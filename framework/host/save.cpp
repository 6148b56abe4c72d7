#include "host/save.hpp"

#include <ostream>

#include "host/digest.hpp"
#include "host/yaml.hpp"

namespace cardo {

Saved save_run(const Config& config, Result& result, OutputFolder& folder, Observer& observer) {
  Output output(folder.begin());
  output.write("config.yaml", [&](std::ostream& out) { out << to_yaml(config.resolved()); });
  render(config, result, output, observer);

  Saved saved{digest(result.city), {}};
  const Manifest files = folder.written();
  output.write(record_name, [&](std::ostream& out) { out << run_record(config, result, saved.digest, files); });
  for (const auto& [name, hash] : files) saved.files.push_back(name);
  saved.files.emplace_back(record_name);

  if (observer.cancelled()) throw Cancelled();
  folder.commit();
  return saved;
}

}  // namespace cardo
