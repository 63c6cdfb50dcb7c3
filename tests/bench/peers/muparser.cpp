// Times muparser on a file of expressions, one a line, and gives each one's value.
#include "tests/bench/report.h"

#include <cmath>
#include <fstream>
#include <muParser.h>
#include <vector>

int main(int argc, char **argv) {
    bench_require(argc == 2, "understand the arguments");
    double t = 0;
    std::vector<std::string> lines;
    std::ifstream file(argv[1]);
    for (std::string line; std::getline(file, line);) {
        lines.push_back(line);
    }
    // It is bound by the cache, so the parsers lie together, with only the names that they need.
    std::vector<mu::Parser> parsers;
    parsers.reserve(lines.size());
    for (const std::string &line : lines) {
        mu::Parser &parser = parsers.emplace_back();
        parser.ClearConst();
        parser.ClearFun();
        parser.DefineFun<double (*)(double)>("sin", std::sin);
        parser.DefineFun<double (*)(double)>("abs", std::fabs);
        parser.DefineVar("t", &t);
        parser.SetExpr(line);
    }
    std::vector<double> results(parsers.size());
    auto evaluate = [&](double frame) {
        t = frame;
        double *result = results.data();
        for (const mu::Parser &parser : parsers) {
            *result++ = parser.Eval(); // The first call compiles it, during the warm-up.
        }
    };
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        for (int sweep = 0; sweep < BENCH_SWEEPS; sweep++) {
            evaluate(repeat * BENCH_SWEEPS + sweep);
        }
        bench_lap(repeat, start, BENCH_SWEEPS);
    }
    evaluate(BENCH_REPEATS);
    for (double result : results) {
        std::printf("%.17g\n", result);
    }
}
