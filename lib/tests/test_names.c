/* The names by which people know SYCL kernels and pipes. */
#include "api/unstable.h"
#include "model/sycl_names.h"
#include "support.h"

#define IN_LAMBDA(number)                                                                          \
	"::{lambda(sycl::handler&)#" #number "}::operator()(sycl::handler&) const::"

static const struct {
	const char *full, *own, *scoped;
} kernels[] = {
	{ "vadd", "vadd", "vadd" },
	{ "Add<int [4]>", "Add<int [4]>", "Add<int [4]>" },
	{ "main" IN_LAMBDA(3) "Adder", "Adder", "main::Adder" },
	{ "(anonymous namespace)::Blur<img::Rgb, 3> (a.aocx)", "Blur<Rgb, 3> (a.aocx)",
	  "Blur<img::Rgb, 3> (a.aocx)" },
	{ "run<4>(std::vector<int, std::allocator<int> >&)" IN_LAMBDA(1) "K", "K", "run<4>::K" },
	{ "walk(int)" IN_LAMBDA(2) "{lambda()#1}", "walk::lambda#2::lambda#1",
	  "walk::lambda#2::lambda#1" },
	{ "sycl::detail::__pf_kernel_wrapper<ns::Bar>", "Bar",
	  "sycl::detail::__pf_kernel_wrapper<ns::Bar>" },
	{ "::", "::", "::" },
};

START_TEST(a_kernel_goes_by_its_authors_name)
{
	ck_assert_str_eq(sycl_kernel_name(pool, kernels[_i].full, NAME_OWN), kernels[_i].own);
	ck_assert_str_eq(sycl_kernel_name(pool, kernels[_i].full, NAME_SCOPED), kernels[_i].scoped);
}
END_TEST

#define PIPE(id) "acl_c_zn2cl4sycl3ext5intel4pipei" id "fli16ee9m_storagee_pipe_channel"

static const struct {
	const char *full, *own;
} pipes[] = {
	{ "ch_in", "ch_in" },
	{ "acl_c_Rows_pipe_channel", "Rows" },
	{ PIPE("8sum_pipe"), "sum_pipe" },
	{ PIPE("n2io5pipe2e"), "pipe2" },
	{ PIPE("z4maine4rows"), "rows" },
	{ PIPE("zz4mainenkulrn2cl4sycl7handleree1_cles2_e4rows"), "rows" },
	{ PIPE("3tapili3ee"), "tap<3>" },
	{ PIPE("n5tools9pipearrayi4tapsili4ejlm2elm8eee8structidijlm1elm7eeee"), "taps<1, 7>" },
	{ "acl_c_n10fpga_tools9pipearray_pipe_channel", "PipeArray[0]" },
	{ "acl_c_n10fpga_tools9pipearray_31_pipe_channel", "PipeArray[31]" },
	{ PIPE("99cut"), PIPE("99cut") },
};

START_TEST(so_does_a_pipe)
{
	ck_assert_str_eq(sycl_pipe_name(pool, pipes[_i].full, NAME_OWN), pipes[_i].own);
}
END_TEST

/* a::Sum, b::Sum and a::Scale. */
#define ROWS_OF_THREE "0,1,_ZTSN1a3SumE,1,2,0\n0,1,_ZTSN1b3SumE,3,4,0\n0,1,_ZTSN1a5ScaleE,5,6,0\n"

START_TEST(more_is_added_only_to_tell_two_apart)
{
	const struct renames names = profile_short_names(pool, load_timings(ROWS_OF_THREE, ""));

	ck_assert_str_eq(renamed_text(pool, &names, "a::Sum, b::Sum, a::Scale and a::Scaler."),
			 "a::Sum, b::Sum, Scale and a::Scaler.");
}
END_TEST

START_TEST(short_names_select_and_tables_keep_the_full_ones)
{
	expect_rows(load_timings(ROWS_OF_THREE, "kernel=Scale"), "kernels", ROW("kernel=a::Scale"));
	expect_rows(load_timings(ROWS_OF_THREE, "kernel=Su*"), "kernels", ROW("kernel=a::Sum"),
		    ROW("kernel=b::Sum"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_kernel_goes_by_its_authors_name, COUNT_OF(kernels));
	add_loop(so_does_a_pipe, COUNT_OF(pipes));
	add_test(more_is_added_only_to_tell_two_apart);
	add_test(short_names_select_and_tables_keep_the_full_ones);
}
